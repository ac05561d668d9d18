"""`/kingdom found`, and the GM's private pages of menus for it."""

from functools import partial
from typing import Annotated, NamedTuple

from discord import app_commands
from msgspec import Meta

from bot.client import Interaction
from bot.table import Table, bot_caller
from cogs.gm.setting_menus import ask_for_pace
from cogs.kingdom import kingdom
from cogs.kingdom.public_founding import open_to_the_table
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, known_hexes
from cogs.kit.components import Row, button, member_select, picked, picked_member, select
from cogs.kit.prompts import turn_to_prompt
from cogs.kit.replies import Message
from cogs.kit.routes import Once, Ticket, route, ticket_for
from cogs.kit.viewer import caller_of, look_as_gm, seat_for
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.action import Action
from rules.core.decisions import Option
from rules.embeds.founding import blueprint_embed
from rules.founding.choices import Choice
from rules.founding.draft import BeginDraft, CastForDraft, PickForDraft, open_blueprint
from rules.founding.new_kingdom import FoundFromDraft, FoundQuickly


class Page(NamedTuple):
    title: str
    advice: str
    choices: tuple[str, ...]


PAGES = (
    Page("Origins", "How did the kingdom come to be?", ("charter", "heartland", "government", "renown")),
    Page("Boosts", "Each adds 2 to an ability.", ("charter-boost", "government-boost", "free-boosts")),
    Page("Leaders", "Pick a role, then the member who plays it. Only players take activities.", ("npcs", "invested")),
    Page("Skills", "Each invested leader trains the kingdom in one skill.", ("origin-skills", "skills")),
)
_LEADERS_PAGE = 2
PageNumber = Annotated[int, Meta(ge=0, lt=len(PAGES))]


@kingdom.command()
@app_commands.describe(
    name="The kingdom's name",
    hex="Its first hex",
    capital="Its first village's name",
    quick="Take the recommended choices and eight NPC leaders",
    public="Let the players vote on each choice and take their own roles",
)
@autocomplete(hex=known_hexes(lambda viewer, hex_id: viewer.realm.hexes[hex_id].reconnoitred))
async def found(
    interaction: Interaction, name: str, hex: str, capital: str, quick: bool = False, public: bool = False
) -> None:
    """GM: found the kingdom."""
    if quick and public:
        raise Refusal("A quick founding leaves nothing to vote on. Give either quick or public.")
    if quick:
        await act(interaction, FoundQuickly(name, hex, capital))
    elif public:
        await open_to_the_table(interaction, BeginDraft(name, hex, capital))
    else:
        await _revise(interaction, BeginDraft(name, hex, capital), 0)


@route("draft", Once.CONTROL)
async def open_page(interaction: Interaction, page: PageNumber) -> None:
    await _turn_to(interaction, (await look_as_gm(interaction)).table, page)


@route("draft-pick", Once.CONTROL)
async def pick(interaction: Interaction, page: PageNumber, choice: str) -> None:
    await _revise(interaction, PickForDraft(choice, tuple(picked(interaction))), page)


@route("draft-role", Once.CONTROL)
async def pick_role(interaction: Interaction) -> None:
    table = (await look_as_gm(interaction)).table
    await _turn_to(interaction, table, _LEADERS_PAGE, Role(picked(interaction)[0]))


@route("draft-cast", Once.CONTROL)
async def cast(interaction: Interaction, role: Role) -> None:
    member = picked_member(interaction)
    seat = await seat_for(interaction, member)
    await _revise(interaction, CastForDraft(role, member.display_name, seat), _LEADERS_PAGE)


@route("draft-uncast", Once.CONTROL)
async def uncast(interaction: Interaction, role: Role) -> None:
    await _revise(interaction, CastForDraft(role), _LEADERS_PAGE)


@route("draft-found", Once.CARD)
async def finish(interaction: Interaction) -> None:
    viewer = await look_as_gm(interaction)
    guide = viewer.table.settings.guide
    await act(interaction, FoundFromDraft())
    if not (guide and guide.rules_chosen):  # the guided start has asked already
        await ask_for_pace(interaction, viewer)


async def _revise(interaction: Interaction, action: Action, page: int) -> None:
    played = await interaction.client.games.play(caller_of(interaction), action)
    if played.table.campaign.in_public_founding:
        interaction.client.dispatch("board_stale", bot_caller(played.table))
    await _turn_to(interaction, played.table, page)


async def _turn_to(interaction: Interaction, table: Table, number: int, casting: Role | None = None) -> None:
    page = await interaction.client.games.work_on(table, partial(_page, table, number, casting))
    await turn_to_prompt(interaction, page)


def _page(table: Table, number: int, casting: Role | None) -> Message:
    blueprint, page, ticket = open_blueprint(table.for_gm), PAGES[number], ticket_for(table)
    rows: list[Row] = []
    if number == _LEADERS_PAGE:
        players = blueprint.draft.players
        casting = casting or next((role for role in Role if role not in players), Role.RULER)
        roles = [
            Option(role, f"Casting the {role.label}", players[role].name if role in players else "") for role in Role
        ]
        rows.append([select("A role to cast", roles, "draft-role", ticket, chosen=[casting])])
        rows.append([member_select(f"Who plays the {casting.label}?", "draft-cast", ticket, casting)])
    rows += [_menu(ticket, number, key, blueprint.choices[key]) for key in page.choices if key in blueprint.choices]
    turns = [(number - 1, "◀ {}"), (number + 1, "{} ▶")]
    moves = [button(label.format(PAGES[to].title), "draft", ticket, to) for to, label in turns if 0 <= to < len(PAGES)]
    if casting in blueprint.draft.players:
        moves.append(button("No player in this role", "draft-uncast", ticket, casting))
    found_now = button("Found the kingdom", "draft-found", ticket, primary=number == len(PAGES) - 1)
    rows.append([*moves, button("Let the table vote", "draft-open", ticket), found_now])
    return Message(blueprint_embed(blueprint, f"Step {number + 1} of {len(PAGES)}: {page.title}", page.advice), rows)


def _menu(ticket: Ticket, page: int, key: str, choice: Choice) -> Row:
    return [
        select(choice.prompt, choice.options, "draft-pick", ticket, page, key, chosen=choice.chosen, picks=choice.takes)
    ]
