"""The kingdom's Consumption, and paying it once the land's yield is in."""

from typing import ClassVar, NamedTuple

from rules.armies.army_upkeep import hunger_text, leave_unpaid
from rules.armies.figures import consumption_of
from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Step, Who
from rules.base.wording import counted
from rules.core.action import Action
from rules.core.cache import remembered
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.influence import influenced_hexes
from rules.derived.running_events import SQUATTERS, aftermath_of, event_title, running_of_kind
from rules.derived.settlement_figures import settlement_consumption
from rules.derived.unique_features import held_boons
from rules.engine.apply_effects import apply_effects
from rules.engine.payments import spend_rp
from rules.engine.tracks import change_commodity, change_unrest, storage
from rules.land.improvements import has_yield, producing_hexes
from rules.model.decisions import Decision
from rules.model.hexes import FeatureKind
from rules.model.modifiers import ModifierType
from rules.model.scenes import Scene
from rules.model.turn import Phase
from rules.upkeep.resources import Yield, yields
from rules.upkeep.sums import Parts, is_first_upkeep, modifier_parts, parts_text, total

RP_PER_UNPAID = 5
UNPAID_UNREST = "1d4"
_UNPAID = "unpaid-consumption"
_MOST_OPTIONS = 20


class Pantry(NamedTuple):
    """One Upkeep's Food: how much is grown, before the storage cap, and how much Consumption is paid and unpaid."""

    grown: int
    paid: int
    unpaid: int


def gather_and_feed(game: Game) -> None:
    for hex_id, name, boon in held_boons(game):
        apply_effects(game, boon.each_upkeep, Scene(name, hexes=(hex_id,)))
    for commodity, gained in yields(game, game.turn).items():
        if commodity is not Commodity.FOOD:
            change_commodity(game, commodity, gained.amount, _sites_text(gained))
    _feed(game)


@remembered
def consumption_parts(realm: Realm, turn: int) -> Parts:
    parts = [(settlement_consumption(realm, settlement), settlement.name) for settlement in realm.own_settlements()]
    if farms := _feeding_farms(realm):
        parts.append((-farms, "Farmland within influence"))
    parts += [(eats, army.name) for army in own_armies(realm) if (eats := consumption_of(realm, army).total)]
    parts += [(camp.mouths, event_title(realm, camp)) for camp in running_of_kind(realm, SQUATTERS) if camp.mouths]
    parts += modifier_parts(realm, turn, ModifierType.CONSUMPTION)
    if (feasts := aftermath_of(realm, "feast", turn)) and total(parts):
        parts.append((-total(parts), feasts[0].source))
    return parts


def _feeding_farms(realm: Realm) -> int:
    """Farmland lowers Consumption only under rules that give it no yield of Food."""
    if has_yield(realm, FeatureKind.FARMLAND):
        return 0
    return len(influenced_hexes(realm).intersection(producing_hexes(realm, {FeatureKind.FARMLAND})))


def pantry(realm: Realm, turn: int) -> Pantry:
    harvest = yields(realm, turn).get(Commodity.FOOD)
    grown = harvest.amount if harvest else 0
    owed = 0 if is_first_upkeep(realm, turn) else total(consumption_parts(realm, turn))
    paid = min(owed, realm.kingdom.commodities[Commodity.FOOD] + grown)
    return Pantry(grown, paid, owed - paid)


def _sites_text(gained: Yield) -> str:
    sites = counted(gained.sites, gained.kind.label.lower(), "quarries" if gained.kind is FeatureKind.QUARRY else "")
    rich = gained.on_resources
    extras = {
        "Resources" if rich > 1 else "a Resource": rich,
        "a critical success": gained.amount - gained.sites - rich,
    }
    return ", ".join([sites, *(f"+{extra} for {why}" for why, extra in extras.items() if extra)])


def _feed(game: Game) -> None:
    """Food changes once, by what is grown less what is paid, so that the harvest is eaten before storage caps it."""
    grown, paid, unpaid = pantry(game, game.turn)
    if not is_first_upkeep(game, game.turn) and (parts := consumption_parts(game, game.turn)):
        game.note_working(f"Consumption {total(parts)}", parts_text(parts))
    reasons = {f"{grown} grown on Farmland": grown, f"{paid} paid for Consumption": paid}
    if grown or paid:
        change_commodity(game, Commodity.FOOD, grown - paid, ", ".join(why for why, food in reasons.items() if food))
    game.kingdom.turn.food_paid, game.kingdom.turn.food_short = paid, unpaid
    if unpaid:
        prompt = f"The kingdom is {unpaid} Food short of feeding its people. What does that cost it?"
        if hunger := hunger_text(game):
            prompt += f" Unless it pays in RP, {hunger}."
        ask(game, Decision(_UNPAID, prompt, Scene("Unpaid Consumption"), amount=unpaid))
    elif food_to_hold_back(game):
        game.offer_follow_up("Hold Food back", HoldFoodBack())


def food_to_hold_back(realm: Realm) -> int:
    """How much of the Food paid this turn could go back into storage: 0 once the turn has moved on from Upkeep."""
    turn = realm.kingdom.turn
    if turn.phase is not Phase.ACTIVITIES or any(attempt.step is not Step.UPKEEP for attempt in turn.attempts):
        return 0
    return min(turn.food_paid, storage(realm, Commodity.FOOD) - realm.kingdom.commodities[Commodity.FOOD])


class HoldFoodBack(Action, frozen=True, stored_as="HoldFoodBack"):
    """Upkeep pays Consumption in Food without asking. This lets the players take Food back, and pay another way."""

    who: ClassVar[Who] = Who.PLAYERS

    def apply(self, game: Game) -> None:
        if any(decision.kind == _UNPAID for decision in game.campaign.decisions):
            raise Refusal("That choice is already open. `/turn show` has it.")
        if food_to_hold_back(game) <= 0:
            raise Refusal("Food can be held back once a turn, before its first activity, if storage has room for it.")
        game.report.title = "Holding Food back"
        prompt = "How much Food is held back, and what makes up for it?"
        ask(game, Decision(_UNPAID, prompt, Scene("Consumption"), amount=0))


def _ways_to_pay(realm: Realm, decision: Decision) -> list[Option]:
    """A key such as `rp:2` or `unrest:2` gives the Food held back. `decision.amount` is what Food couldn't cover."""
    most, ways = food_to_hold_back(realm), []
    if not decision.amount and not most:
        return []
    for kept in range(min(most, _MOST_OPTIONS) + 1):
        price = (decision.amount + kept) * RP_PER_UNPAID
        if price <= realm.kingdom.rp:
            label = f"Keep {kept} Food, pay {price} RP" if kept else f"Pay {price} RP" if price else "Hold none back"
            ways.append(Option(f"rp:{kept}", label))
    if decision.amount:
        ways.insert(min(1, len(ways)), Option("unrest:0", f"Take {UNPAID_UNREST} Unrest", hunger_text(realm)))
    if most:
        ways.append(Option(f"unrest:{most}", f"Keep {most} Food, take {UNPAID_UNREST} Unrest", hunger_text(realm)))
    return ways


@question(_UNPAID, _ways_to_pay)
def _make_up_shortfall(game: Game, decision: Decision, key: str) -> None:
    way, _, kept = key.partition(":")
    unpaid = decision.amount + int(kept)
    if not unpaid:
        return
    game.kingdom.turn.food_paid = 0
    if int(kept):
        change_commodity(game, Commodity.FOOD, int(kept), "held back")
    if way == "rp":
        spend_rp(game, unpaid * RP_PER_UNPAID, f"{unpaid} Consumption unpaid, at {RP_PER_UNPAID} RP each")
    else:
        rolled = game.roll(UNPAID_UNREST)
        with game.following(rolled):
            change_unrest(game, rolled.total, rolled.after(f"{unpaid} Consumption unpaid"))
        leave_unpaid(game)
