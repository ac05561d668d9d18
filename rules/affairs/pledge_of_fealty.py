from rules.affairs.diplomacy import deal_with, groups_that
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import NO_GROUPS, find_group, is_freehold, known_groups
from rules.derived.ownership import neighbour_at
from rules.derived.secondary_territory import secondary_with
from rules.derived.settlement_lookup import find_settlement
from rules.engine.apply_effects import ask_the_gm, call
from rules.engine.border_changes import split_warnings
from rules.engine.relations import end_relations, kept_group
from rules.model.affairs import Group
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.capital_and_freeholds import bar_to_pledging, gain_settlement
from rules.territory.join_and_lose import claim_land, join_hexes
from rules.territory.neighbours import free_all_land

_independent = groups_that(lambda group: not (group.nation or group.pledged))


def _freeholds(realm: Realm, order: Order) -> list[Option]:
    return [option for option in _independent(realm, order) if is_freehold(realm, option.key)]


def _find_freehold(realm: Realm, typed: str) -> str:
    settlement = find_settlement(realm, typed)
    if not settlement.freehold:
        raise Refusal(f"{settlement.name} is already part of the kingdom. Only a freehold or a group can pledge.")
    return settlement.hex


@procedure(
    "fealty",
    Ask("settlement", "Which freehold is asked to join?", _freeholds, optional=True, typed_only=True),
    Ask("group", "Who is asked to join?", _independent, when=lambda order: not order.settlement, lacking=NO_GROUPS),
)
def _plan_pledge(realm: Realm, order: Order, plan: Plan) -> None:
    key = _find_freehold(realm, order.settlement) if order.settlement else find_group(realm, order.group)
    group = deal_with(realm, key, plan)
    if bar := bar_to_pledging(realm, key):
        raise Refusal(bar)
    if realm.holds(group.hex):
        plan.aim(hexes=(group.hex,))
    plan.warnings += _split_warnings(realm, key, group)


def _split_warnings(realm: Realm, key: str, group: Group) -> list[str]:
    """Warns if the group's land would be secondary territory. An unexplored hex gets no warning, as it is secret."""
    tile, capital = realm.hexes.get(group.hex), realm.kingdom.capital
    if is_freehold(realm, key):
        return split_warnings(realm, secondary_with(realm, key, capital if realm.own_settlements() else key))
    if not tile or not tile.is_scouted or tile.is_dangerous:
        return []
    if neighbour_at(realm, group.hex) not in (None, group):
        return []
    split = split_warnings(realm, secondary_with(realm, group.hex, capital))
    return [f"A critical success claims their land too. {warning}" for warning in split]


@call("pledge", "they join the kingdom, a freehold with its hex and all that it has")
def _pledge(game: Game, scene: Scene, _: str) -> None:
    key, why = scene.group, "it pledged fealty"
    if is_freehold(game, key):
        join_hexes(game, [key], "claimed with its freehold")
        gain_settlement(game, game.settlements[key], why)
        game.report.focus = [key]
    else:
        end_relations(game, key, "it is part of the kingdom now")
        group = kept_group(game, key)
        group.pledged, group.at_war = True, False
        game.note(f"{group.name} joins the kingdom", why)
        free_all_land(game, key, "the kingdom may now claim it")
        ask_the_gm(game, f"{group.name} has joined. Give the kingdom its boon, such as with `/gm modifier`.", scene)


@call("claim-their-land", "a group's hex is claimed too, even far from the border")
def _claim_their_land(game: Game, scene: Scene, _: str) -> None:
    group = known_groups(game).get(scene.group)
    if group and group.hex in game.hexes:
        claim_land(game, group.hex, f"claimed with {group.name}")
