"""The message in which a table founds its kingdom together."""

from discord import Embed

from rules.base.terms import Role
from rules.base.wording import listed
from rules.checks.modifier_sources import vacancy_modifier
from rules.embeds.founding import blueprint_blocks
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.votes import backers
from rules.engine.held_modifiers import modifier_text
from rules.founding.ballots import Ballot, current_step, steps_of
from rules.founding.choices import BOOST, Blueprint

_BOOSTS = f"A boost adds {BOOST} to an ability, which is +1 on the checks of its skills."
_ABOUT = {
    "charter": f"On what terms was the land granted? {_BOOSTS} A flaw takes {BOOST} away.",
    "heartland": f"Which of the capital's surroundings shapes the kingdom? {_BOOSTS}",
    "government": "How is the kingdom ruled? Each boosts abilities, trains skills and gives a feat.",
    "renown": "What is the kingdom known for? Points of either buy rerolls.",
    "charter-boost": _BOOSTS,
    "government-boost": _BOOSTS,
    "free-boosts": _BOOSTS,
    "npcs": "An NPC takes no activities, but spares the kingdom the penalty for a vacant role.",
    "invested": "An invested leader trains the kingdom in one more skill, and gives any bonus that is listed.",
    "origin-skills": "The charter and the heartland leave these picks free. A trained skill rolls higher.",
    "skills": "A trained skill rolls higher, and some activities need one.",
}


def ballot_embed(blueprint: Blueprint, ballot: Ballot) -> Embed:
    """Options too long for one embed go without their hints, which the menu also shows."""
    choice = ballot.choice
    several = "any number" if choice.takes is None else str(choice.takes)
    heading = choice.prompt if choice.takes == 1 else f"{choice.prompt} (pick {several})"
    footer = "Anyone can vote, and change their vote. The GM confirms. ▶ is ahead, or the default in a tie."
    for with_hints in (True, False):
        lines = [_ABOUT.get(current_step(blueprint), ""), *_option_lines(ballot, with_hints)]
        pages = _step_pages(blueprint, heading, lines, [_scores(blueprint)], footer)
        if len(pages) == 1:
            break
    return pages[0]


def roles_embed(blueprint: Blueprint) -> Embed:
    realm, players = blueprint.realm, blueprint.draft.players
    invested, own = "An invested leader gives a bonus on their role's ability", "Each adds a bonus to their own rolls"
    bonus = invested if realm.rules.invested_bonuses else own
    lines = [f"Every player's leader takes Leadership activities. {bonus}, and a vacant role brings a penalty."]
    for role in Role:
        holder = f"👤 {plain(players[role].name)}" if role in players else "free"
        vacant = modifier_text(realm, vacancy_modifier(realm, role))
        ability = realm.rules.roles[role].ability
        lines += [f"{bold(role.label)} ({ability.label}): {holder}", f"> If empty: {plain(vacant)}"]
    return _step_pages(blueprint, "Roles", lines, [], "Press a free role to take it. NPCs can hold the rest.")[0]


def review_embed(blueprint: Blueprint) -> Embed:
    footer = "The GM founds the kingdom, or goes back."
    return _step_pages(blueprint, "Ready to found", [], blueprint_blocks(blueprint), footer)[0]


def _step_pages(blueprint: Blueprint, heading: str, lines: list[str], below: list[Block], footer: str) -> Pages:
    steps = steps_of(blueprint)
    step = bold(f"Step {steps.index(current_step(blueprint)) + 1} of {len(steps)}: {heading}")
    return paginate(f"Founding {blueprint.draft.name}", [Block("", [step, *lines]), *below], footer=footer)


def _option_lines(ballot: Ballot, with_hints: bool) -> list[str]:
    lines = []
    for option in ballot.choice.options:
        line = f"▶ {bold(option.label)}" if option.key in ballot.outcome else bold(option.label)
        if option.key in ballot.recommended:
            line += " (recommended)"
        if ballot.tally.count(option.key):
            line += f" {backers(ballot.tally, option.key)}"
        lines.append(line)
        if with_hints and option.hint:
            lines.append(f"> {plain(option.hint)}")
    return lines


def _scores(blueprint: Blueprint) -> Block:
    """The choices that are settled, and the scores if the rest go as recommended."""
    steps = steps_of(blueprint)
    settled = steps[: steps.index(current_step(blueprint))]
    origins = {
        "charter": f"{blueprint.charter.name} charter",
        "heartland": f"{blueprint.heartland.name} heartland",
        "government": blueprint.government.name,
    }
    names = listed(name for key, name in origins.items() if key in settled or key not in steps)
    scores = " · ".join(f"{ability.label} **{score}**" for ability, score in blueprint.scores.items())
    return Block("So far, with the rest as recommended", [plain(names), scores] if settled else [])
