"""Recruit Army: a basic army raised in a settlement, or a specialized one won from a group."""

from collections.abc import Iterator

from rules.armies.army_names import suggested_name, unused_army_name
from rules.armies.changes import set_condition
from rules.armies.divisions import require_room_for_division
from rules.armies.figures import consumption_of, max_hp_of, recruitment_dc_of
from rules.armies.train_army import ask_for_starting_tactics
from rules.base.limits import MAX_ARMIES
from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Skill
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, own_armies, profile_of
from rules.derived.known_groups import known_groups
from rules.derived.running_events import running_of_kind
from rules.derived.settlement_lookup import find_own_settlement, known_settlements, settlement_option
from rules.engine.apply_effects import call
from rules.engine.milestones import record_deed
from rules.model.armies import Army, ArmyCondition, ArmyType
from rules.model.event_subjects import RivalSettlement
from rules.model.orders import Order
from rules.model.scenes import NewArmy, Scene
from rules.orders.order import Ask, Plan, procedure

TYPE_NAMES = {
    ArmyType.INFANTRY: Name("Infantry", "foot"),
    ArmyType.CAVALRY: Name("Cavalry", "horse"),
    ArmyType.SKIRMISHERS: Name("Skirmishers", "skirmisher"),
    ArmyType.SIEGE: Name("Siege Engines", "siege"),
}


def _for_hire(realm: Realm) -> dict[str, Army]:
    """Those that the players know of: in explored hexes, and from groups that have diplomatic relations."""
    waiting = realm.campaign.forces.for_hire
    groups = known_groups(realm) if waiting else {}
    return {
        key: army
        for key, army in waiting.items()
        if army.group in groups
        and groups[army.group].relations
        and army.hex in realm.hexes
        and realm.hexes[army.hex].explored
    }


def _kinds(realm: Realm, order: Order) -> Iterator[Option]:
    for kind, name in TYPE_NAMES.items():
        yield Option(kind, name, f"Consumption {realm.rules.warfare.basic[kind].consumption}")
    for key, army in _for_hire(realm).items():
        yield Option(key, army.name, f"specialized {army.type} · Consumption {profile_of(realm, army).consumption}")


def _homes(realm: Realm, order: Order) -> Iterator[Option]:
    if order.choice not in realm.campaign.forces.for_hire:
        yield from (settlement_option(realm, place) for place in known_settlements(realm) if not place.freehold)


def _names(realm: Realm, order: Order) -> Iterator[Option]:
    hired = _for_hire(realm).get(order.choice)
    name = hired.name if hired else suggested_name(realm, order.choice)
    yield Option(name, name)


def _is_feuding(realm: Realm, hex_id: str) -> bool:
    for feud in running_of_kind(realm, "feud"):
        rival = feud.subject.hex if isinstance(feud.subject, RivalSettlement) else ""
        if feud.last is not None and feud.last <= Degree.FAILURE and hex_id in (feud.hex, rival):
            return True
    return False


def _home(realm: Realm, typed: str) -> str:
    """Left out, it is the capital, or else the first settlement that can recruit."""
    places = (
        [find_own_settlement(realm, typed)] if typed else [it for it in known_settlements(realm) if not it.freehold]
    )
    if not places:
        raise Refusal("A basic army is raised in a settlement, and the kingdom has none. Establish one first.")
    for place in places:
        if not _is_feuding(realm, place.hex):
            return place.hex
    raise Refusal(f"{places[0].name} is caught up in a Feud, and can't recruit. Use another settlement, or end it.")


@procedure(
    "new-army",
    Ask("choice", "What kind of army?", _kinds),
    Ask("name", "What is it called?", _names),
    Ask("settlement", "Where is it raised?", _homes, optional=True),
)
def _plan_recruitment(realm: Realm, order: Order, plan: Plan) -> None:
    if realm.rules.variants.war_as_story:
        raise Refusal("This table plays war as story, with no armies. The GM can change that with `/gm rules`.")
    kinds = {option.key: option.label for option in _kinds(realm, order)}
    key = order.choice if order.choice in kinds else match(order.choice, kinds, "kind of army")
    if army := _for_hire(realm).get(key):
        if order.settlement:
            raise Refusal(f"{army.name} joins the kingdom where it was met, so leave the settlement out.")
        if any(other.group == army.group for other in own_armies(realm)):
            raise Refusal(f"A group gives one army at most, and the group of {army.name} has given one.")
        plan.bar(Skill.WARFARE, "a specialized army is won with Statecraft")
        plan.aim(group=army.group)
    else:
        army = Army("", kinds[key], ArmyType(key), _home(realm, order.settlement))
        plan.bar(Skill.STATECRAFT, "a basic army is raised with Warfare")
    if realm.kingdom.level < (lowest := profile_of(realm, army).lowest_level):
        raise Refusal(
            f"{army.name} can be recruited from level {lowest}, and the kingdom is level {realm.kingdom.level}."
        )
    if len(own_armies(realm)) >= MAX_ARMIES:
        raise Refusal(f"A kingdom has room for {MAX_ARMIES} armies. Disband one first.")
    require_room_for_division(realm, army.hex, 1)
    name = unused_army_name(order.name, (it for it in all_armies(realm) if it.seen or not it.enemy))
    plan.dc = recruitment_dc_of(realm, army)
    plan.aim(hexes=(army.hex,), about=NewArmy(str(key), name))
    plan.target = name


@call("recruit", "the army is recruited, and is {}")
def _recruit(game: Game, scene: Scene, state: str) -> None:
    forces, new = game.campaign.forces, scene.the(NewArmy)
    hired = forces.for_hire.pop(new.key, None)
    army = hired or Army(forces.next_key(), new.name, ArmyType(new.key), scene.hex)
    army.name, army.hp, army.joined_at = new.name, max_hp_of(game, army), game.kingdom.level
    forces.armies[army.key] = army
    eats = f"{army.type}; Consumption +{consumption_of(game, army).total} from the next Upkeep"
    game.note(f"{army.name} musters in {game.place(army.hex)}", eats, hexes=[army.hex])
    if state == ArmyCondition.EFFICIENT:
        set_condition(game, army, ArmyCondition.EFFICIENT, 1, f"{scene.source}; it may act twice this turn")
    record_deed(game, "specialized-army" if hired else "basic-army")
    if not hired:
        ask_for_starting_tactics(game, army)
