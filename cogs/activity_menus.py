"""Taking an activity with no typing: private menus for whatever it needs, then a public result."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from bot.client import Interaction
from bot.map_arts import map_job
from cogs.kit.actions import act
from cogs.kit.components import MENU_SIZE, ROW_SIZE, Item, Row, button, picked, select
from cogs.kit.decision_rows import MORE
from cogs.kit.forms import form_field, form_values, open_form, text_box
from cogs.kit.odds_of_battle import with_battle_odds
from cogs.kit.order_ids import CODES, blank_of, fits, pack, unpack
from cogs.kit.prompts import turn_to_prompt
from cogs.kit.replies import Message
from cogs.kit.routes import Once, Ticket, pressed_ticket, route, ticket_for
from cogs.kit.viewer import Viewer, look, worked_out
from cogs.map import map_button
from rules.base.name_matching import MAX_NAME, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Step, Who
from rules.book.activities import BUILD
from rules.core.action import Action
from rules.core.actor import Actor, require
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.council.proposals import Propose
from rules.derived.turn_phases import require_activity_phase
from rules.embeds.orders import HELD, activities_embed, guidance_embed, no_activities_text
from rules.model.orders import Order
from rules.model.scenes import March
from rules.orders.guidance import Guidance, OrderQuestion, guide, prospect, varies_by_choice, with_prospect
from rules.orders.legal_options import can_begin_favored_land, chance_text, legal_options, open_plans
from rules.orders.order import Plan, Unfinished
from rules.orders.perform import Perform
from rules.pictures.map import draw_map

Entry = TypeVar("Entry")
_OPTIONAL_ROWS = 4
_PLAIN = Order("")


def activities_button(label: str, step: Step | None = None, like: Order = _PLAIN, *, primary: bool = False) -> Item:
    """`like` says whether the menu is for Favored Land, and whether it proposes."""
    favored = "favored" if like.favored_land else ""
    return button(label, "activities", step or "", favored, int(like.proposing), primary=primary)


def roll_button(label: str, ticket: Ticket, order: Order, *, primary: bool = False) -> Item:
    """Plays a complete order at once. If the order is too long for an id, the button opens its menus instead."""
    if not fits(order):
        return button(label, "order", ticket, pack(Order(order.activity, order.skill)), primary=primary)
    return button(label, "roll", ticket, pack(order), primary=primary)


def is_held(viewer: Viewer, plan: Plan) -> bool:
    """Whether this member's order would wait for approval, and not be rolled."""
    return viewer.table.settings.approvals.holds_back(viewer.realm, viewer.actor, plan.activity)


def order_select(
    ticket: Ticket, realm: Realm, actor: Actor, order: Order, question: OrderQuestion, skip: int = 0
) -> Row:
    """A menu of one blank's legal values. A pick continues the order. The row is empty if no value is legal."""
    legal = legal_options(realm, actor, order, question.blank)
    options = _page(legal, skip, lambda found: with_prospect(realm, order, question.blank, *found))
    chosen, code = [getattr(order, question.blank)], CODES[question.blank]
    return [select(question.prompt, options, "fill", ticket, pack(order), code, chosen=chosen)] if options else []


async def offer_activities(
    interaction: Interaction, step: Step | None = None, like: Order = _PLAIN, skip: int = 0
) -> None:
    """List what this member can do now."""
    viewer = await _look_as_player(interaction)
    message = await worked_out(interaction, viewer, partial(_activities_menu, viewer, step, like, skip))
    await turn_to_prompt(interaction, message, [activities_button("Other activities", step)])


def _activities_menu(viewer: Viewer, step: Step | None, like: Order, skip: int) -> Message:
    realm, actor = viewer.realm, viewer.actor
    plans = open_plans(realm, actor, lambda it: step in (None, it.step), like)
    held: list[bool] = []

    def worded(plan: Plan) -> Option:
        held.append(is_held(viewer, plan))
        return _activity_option(realm, plan, held=held[-1])

    options = _page(plans, skip, worded)
    if not options:
        require_activity_phase(realm)
        raise Refusal(no_activities_text(realm, actor, step))
    prompt = "Choose an activity to propose" if like.proposing else "Choose an activity"
    modes = int(like.favored_land), int(like.proposing)
    menu = select(prompt, options, "activity", ticket_for(viewer.table), step or "", *modes)
    direct = "Ask for one instead" if all(held) else "Roll one instead"
    other_way = direct if like.proposing else "Propose one instead"
    buttons = [activities_button(other_way, step, replace(like, proposing=not like.proposing))]
    if like.favored_land:
        buttons.append(activities_button("Without Favored Land", step, replace(like, favored_land=False)))
    elif step in (None, Step.REGION) and can_begin_favored_land(realm, actor):
        buttons.append(activities_button("With Favored Land", Step.REGION, replace(like, favored_land=True)))
    embed = activities_embed(realm, actor, step, like, held, viewer.table.settings.approver)
    return Message(embed, [[menu], buttons])


async def give_order(interaction: Interaction, order: Order) -> None:
    """Play the order as given, or open the menus if it lacks something that it needs."""
    try:
        await act(interaction, _action(order))
    except Unfinished:
        await continue_order(interaction, order)


async def continue_order(interaction: Interaction, order: Order, skips: Mapping[str, int] | None = None) -> None:
    """Ask the next question, or play the order. `skips` has, by blank, how many options its menu has paged past."""
    viewer = await _look_as_player(interaction)
    guidance = await worked_out(interaction, viewer, partial(guide, viewer.realm, viewer.actor, order))
    if guidance.is_settled or not fits(guidance.order):  # no menu's id could carry an order this long
        await act(interaction, _action(guidance.order))
        return
    message = await worked_out(interaction, viewer, partial(_questions, viewer, guidance, skips or {}))
    if not guidance.needed:
        message = await with_battle_odds(interaction, viewer, guidance.plan, message)
    await turn_to_prompt(interaction, message, [activities_button("Other activities")])


def _questions(viewer: Viewer, guidance: Guidance, skips: Mapping[str, int]) -> Message:
    optional = [OrderQuestion(it.blank, f"{it.prompt} (optional)") for it in guidance.optional[:_OPTIONAL_ROWS]]
    questions = [guidance.needed] if guidance.needed else optional
    realm, ticket = viewer.realm, ticket_for(viewer.table)
    rows = [order_select(ticket, realm, viewer.actor, guidance.order, it, skips.get(it.blank, 0)) for it in questions]
    message = Message(guidance_embed(realm, guidance), [*rows, _buttons(ticket, viewer, guidance)])
    return message if guidance.needed else with_route(viewer, guidance.plan, message)


def with_route(viewer: Viewer, plan: Plan, message: Message) -> Message:
    """Draws the army's route on the message, if the plan is a march."""
    if isinstance(march := plan.scene.about, March):
        drawing = partial(draw_map, viewer.realm, marked=march.route[-1:], route=march.route)
        message.picture = map_job(viewer.table, drawing)
    return message


@route("activities")
async def list_activities(interaction: Interaction, step: str, favored: str, proposing: bool = False) -> None:
    await offer_activities(interaction, _step(step), Order("", favored_land=bool(favored), proposing=proposing))


@route("activity", Once.CARD)
async def pick_activity(interaction: Interaction, step: str, favored: bool, proposing: bool = False) -> None:
    key, like = picked(interaction)[0], Order("", favored_land=favored, proposing=proposing)
    if key.startswith(MORE):
        await offer_activities(interaction, _step(step), like, int(key.removeprefix(MORE)))
    else:
        await continue_order(interaction, replace(like, activity=key))


@route("order", Once.CARD)
async def resume_order(interaction: Interaction, packed: str) -> None:
    await continue_order(interaction, unpack(packed))


@route("fill", Once.CARD)
async def fill(interaction: Interaction, packed: str, code: str) -> None:
    order, blank, key = unpack(packed), blank_of(code), picked(interaction)[0]
    if key.startswith(MORE):
        await continue_order(interaction, order, {blank: int(key.removeprefix(MORE))})
    else:
        await continue_order(interaction, order.filled(blank, key))


@route("roll", Once.CARD)
async def roll(interaction: Interaction, packed: str) -> None:
    await give_order(interaction, unpack(packed))


@route("ask-name", Once.CARD)
async def ask_name(interaction: Interaction, packed: str) -> None:
    fields = [form_field("Name", text_box("name", MAX_NAME))]
    await open_form(interaction, "Give a name", fields, "named", pressed_ticket(interaction), packed)


@route("named", Once.CARD)
async def take_name(interaction: Interaction, packed: str) -> None:
    await continue_order(interaction, unpack(packed).filled("name", form_values(interaction)["name"]))


def _action(order: Order) -> Action:
    return Propose(order) if order.proposing else Perform(order)


def _step(key: str) -> Step | None:
    return match_term(key, Step) if key else None


async def _look_as_player(interaction: Interaction) -> Viewer:
    viewer = await look(interaction)
    require(viewer.realm, viewer.actor, Who.PLAYERS)
    return viewer


def _activity_option(realm: Realm, plan: Plan, *, held: bool) -> Option:
    activity = plan.activity
    label = activity.name if varies_by_choice(activity) else f"{activity.name} · {prospect(realm, plan)}"
    return Option(activity.key, f"{HELD} {label}" if held else label, activity.summary)


def _page(entries: Iterable[Entry], skip: int, worded: Callable[[Entry], Option]) -> list[Option]:
    """One page of a menu. Only its own entries are `worded`, since odds are slow to work out."""
    found = list(islice(entries, skip + MENU_SIZE + 1))
    if len(found) <= MENU_SIZE:
        return [*map(worded, found)]
    shown, turn_to = found[skip:], skip + MENU_SIZE - 1
    if len(shown) < MENU_SIZE:
        return [*map(worded, shown), Option(f"{MORE}0", "◀ Back to the start")]
    return [*map(worded, shown[: MENU_SIZE - 1]), Option(f"{MORE}{turn_to}", "More ▶")]


def _buttons(ticket: Ticket, viewer: Viewer, guidance: Guidance) -> Row:
    order, others = guidance.order, [*_picture_buttons(guidance), _back_button(ticket, guidance)]
    if guidance.needed and guidance.needed.blank == "name":
        return [button("Type a name", "ask-name", ticket, pack(order)), *others]
    if guidance.needed:
        return others
    realm, held = viewer.realm, is_held(viewer, guidance.plan)
    proposes = order.proposing or (held and viewer.table.settings.approver != "gm")
    verb = "Propose" if proposes else "Ask the GM" if held else "Roll"
    declared = [
        button(f"{verb} with {name} · {chance_text(realm, plan)}", "roll", ticket, pack(plan.order))
        for name, plan in guidance.fortunes
    ]
    label = f"{verb} · {chance_text(realm, guidance.plan)}"
    if not guidance.plan.skills:
        label = verb if proposes or held else "Go ahead"
    ways = [button(label, "roll", ticket, pack(order), primary=True), *declared]
    if not proposes:
        ways.append(button("Propose instead", "roll", ticket, pack(replace(order, proposing=True))))
    return [*ways, *others[len(ways) - ROW_SIZE :]]  # in a full row, the picture gives way


def _picture_buttons(guidance: Guidance) -> list[Item]:
    """A hex's number or a lot's name means little without its picture."""
    plan, needed = guidance.plan, guidance.needed
    if needed and needed.blank in ("hex", "settlement"):
        return [map_button()]
    return [button("The grid", "grid", plan.scene.hex)] if plan.activity.step is Step.CIVIC and plan.scene.hex else []


def _back_button(ticket: Ticket, guidance: Guidance) -> Item:
    order = guidance.order
    if order.activity == BUILD and order.choice:
        unchosen = Order(BUILD, settlement=order.settlement, proposing=order.proposing)
        return button("Other structures", "order", ticket, pack(unchosen))
    return activities_button("Other activities", guidance.plan.activity.step, Order("", proposing=order.proposing))
