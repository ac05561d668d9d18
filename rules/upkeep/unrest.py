"""The Unrest that each Upkeep adds, and what high Unrest costs."""

from rules.base.terms import Role
from rules.base.wording import listed
from rules.core.decisions import Option, ask, options_of, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.hex_text import places
from rules.derived.known_groups import is_at_war
from rules.derived.leader_roles import vacancy_counts
from rules.derived.overcrowding import is_overcrowded
from rules.derived.secondary_territory import secondary_territory
from rules.derived.settlement_figures import restless_captives
from rules.derived.turn_phases import LOST_HEX
from rules.engine.apply_effects import apply_effects
from rules.engine.gains_and_losses import shift
from rules.engine.tracks import SETBACK, anarchy_limit, change_unrest, in_anarchy
from rules.model.decisions import Decision
from rules.model.effects import Gain
from rules.model.scenes import Scene, Setback
from rules.territory.claim_and_abandon import loss_options
from rules.territory.join_and_lose import lose_hexes
from rules.upkeep.consumption import gather_and_feed
from rules.upkeep.sums import Parts, is_first_upkeep, total

HIGH_UNREST = 10
HOLD_LAND_DC = 11
WAR_UNREST = 1
_FIGHTING = (Gain("unrest", "1d6"), Gain("any-ruin"))


def adjust_unrest(game: Game) -> None:
    was_anarchy = in_anarchy(game)
    if secondary := secondary_territory(game):
        change_unrest(game, game.rules.settings.secondary_unrest, f"secondary territory in {places(game, secondary)}")
    if not is_first_upkeep(game, game.turn) and vacancy_counts(game, Role.RULER):
        rolled = game.roll("1d4")
        with game.following(rolled):
            change_unrest(game, rolled.total, rolled.after("the Ruler's role is vacant"))
    if game.rules.variants.war_as_story and is_at_war(game) and not is_first_upkeep(game, game.turn):
        apply_effects(game, _FIGHTING, Scene("the war's fighting"))
    if parts := unrest_parts(game, game.turn):
        change_unrest(game, total(parts), listed(why if by == 1 else f"{why} (+{by})" for by, why in parts))
    if was_anarchy and in_anarchy(game):
        game.note("Anarchy goes on", f"only Quell Unrest is allowed until Unrest is below {anarchy_limit(game)}")


def unrest_parts(realm: Realm, turn: int) -> Parts:
    """What the Unrest step adds without a roll."""
    if is_first_upkeep(realm, turn):
        return []
    parts = [(1, f"{place.name} is Overcrowded") for place in realm.own_settlements() if is_overcrowded(realm, place)]
    if is_at_war(realm):
        parts.append((WAR_UNREST, "the kingdom is at war"))
    elif 0 < realm.rules.warfare.standing_host <= len(own_armies(realm)):
        parts.append((WAR_UNREST, "the kingdom keeps a standing host"))
    for place in realm.own_settlements():
        if captives := restless_captives(realm, place):
            parts.append((captives, f"thinking creatures are caged in {place.name}"))
    return parts


def rises_to_answer(realm: Realm) -> list[Decision]:
    return [it for it in realm.campaign.decisions if it.kind == SETBACK and not it.scene.the(Setback).ruin]


def high_unrest_is_undecided(realm: Realm) -> bool:
    """Whether open decisions settle if Unrest is high: a feat may cancel a rise, and Crush Dissent may double it."""
    lowest = highest = realm.kingdom.unrest
    for decision in rises_to_answer(realm):
        if options := options_of(realm, decision):
            lowest -= decision.amount
            if any(option.key == "crush" for option in options):
                highest += decision.amount
    return not is_first_upkeep(realm, realm.turn) and lowest < HIGH_UNREST <= highest


def suffer_high_unrest(game: Game) -> bool:
    """Adds the Ruin that high Unrest brings. Returns whether the kingdom must lose a hex too."""
    if is_first_upkeep(game, game.turn) or game.kingdom.unrest < HIGH_UNREST:
        return False
    why = f"Unrest is {HIGH_UNREST} or more"
    shift(game, Gain("any-ruin", "1d10", split=True), Scene(why))
    return bool(game.kingdom.claimed) and not game.flat_check(
        HOLD_LAND_DC,
        f"holding land at Unrest {HIGH_UNREST} or more",
        passed="No land is lost",
        failed="A hex breaks away",
    )


def ask_which_hex_is_lost(game: Game) -> None:
    prompt = "Unrest costs the kingdom a hex. Which one? Upkeep goes on once it is picked."
    ask(game, Decision(LOST_HEX, prompt, Scene("A hex is lost to Unrest")))


def _hexes(realm: Realm, decision: Decision) -> list[Option]:
    return loss_options(realm) or [Option("none", "None is left")]


@question(LOST_HEX, _hexes)
def _lose_hex(game: Game, decision: Decision, hex_id: str) -> None:
    lose_hexes(game, [hex_id], "lost to Unrest")
    gather_and_feed(game)
