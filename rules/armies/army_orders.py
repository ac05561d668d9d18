"""What every Army activity shares: which army acts, its penalties, and the effects that any of them can have."""

from collections.abc import Iterator

from rules.armies.changes import set_condition, shift_condition
from rules.armies.figures import max_hp_of
from rules.base.refusal import Refusal
from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import NO_ARMY, find_own_army, own_armies
from rules.derived.battle_lookup import is_in_battle
from rules.engine.apply_effects import call
from rules.model.armies import Army, ArmyCondition
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.army_allowance import activities_taken, ready_armies, require_army_allowance
from rules.orders.order import Ask, Plan, procedure

SECOND_ACTIVITY_PENALTY = -5


def condition_words(army: Army) -> list[str]:
    """`["defeated", "weary 2", "fortified"]`."""
    held = [f"{it} {value}" if it.has_value else str(it) for it, value in army.conditions.items()]
    return [*(["defeated"] if army.defeated else []), *held, *(["fortified"] if army.garrison else [])]


def army_option(realm: Realm, army: Army) -> Option:
    hint = [f"{army.type} in {army.hex}", f"HP {army.hp}/{max_hp_of(realm, army)}", listed(condition_words(army))]
    return Option(army.key, army.name, " · ".join(filter(None, hint)))


def _armies(realm: Realm, order: Order) -> Iterator[Option]:
    ready = ready_armies(realm)
    return (army_option(realm, army) for army in sorted(own_armies(realm), key=lambda army: army not in ready))


ASK_ARMY = Ask("army", "Which army?", _armies, lacking=NO_ARMY)


def ordered_army(realm: Realm, order: Order) -> Army | None:
    """For a later blank's candidates. With no army named yet, it is the first that has an activity left."""
    if order.army:
        return find_own_army(realm, order.army)
    return next(iter(ready_armies(realm)), None)


def aim_at_army(
    realm: Realm, order: Order, plan: Plan, *, if_defeated: bool = False, if_lost: bool = False, weary_times: int = 1
) -> Army:
    """Aims the plan at the order's army and its hex, and adds its penalties. The flags let such an army act."""
    army = find_own_army(realm, order.army)
    enlist(realm, plan, army, if_defeated=if_defeated, if_lost=if_lost, weary_times=weary_times)
    plan.aim(hexes=(army.hex,))
    plan.target = army.name
    return army


def enlist(
    realm: Realm, plan: Plan, army: Army, *, if_defeated: bool = False, if_lost: bool = False, weary_times: int = 1
) -> None:
    """Adds one army to those that take the activity, with its penalties. Of each kind, the worst counts."""
    require_army_allowance(realm, army)
    if is_in_battle(realm, army):
        raise Refusal(f"{army.name} is in a battle, and takes no activity until that ends. See `/battle show`.")
    if ArmyCondition.LOST in army.conditions and not if_lost:
        raise Refusal(f"{army.name} is lost, and can do nothing until it is found with `/army recover`.")
    if army.defeated and not if_defeated:
        raise Refusal(f"{army.name} is defeated. It can only recover, disband or deploy by 1 hex.")
    plan.aim(armies=(*plan.scene.armies, army.key))
    if weary := army.condition(ArmyCondition.WEARY):
        plan.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, -weary * weary_times, f"weary {weary}"))
    second = Modifier(ModifierType.UNTYPED, SECOND_ACTIVITY_PENALTY, "a second Army activity")
    if activities_taken(realm, army) and second not in plan.modifiers:
        plan.modifiers.append(second)


def acting_armies(realm: Realm, scene: Scene) -> list[Army]:
    """Those of the scene's armies that still exist."""
    armies = realm.campaign.forces.armies
    return [armies[key] for key in scene.armies if key in armies]


@procedure("own-army", ASK_ARMY)
def _plan_for_an_army(realm: Realm, order: Order, plan: Plan) -> None:
    aim_at_army(realm, order, plan)


@call("efficient", "the army is efficient")
def _make_efficient(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        if activities_taken(game, army) < 2:
            set_condition(game, army, ArmyCondition.EFFICIENT, 1, f"{scene.source}; it may act again at −5")


@call("weary", "the army's weary +{}")
def _make_weary(game: Game, scene: Scene, amount: str) -> None:
    for army in acting_armies(game, scene):
        shift_condition(game, army, ArmyCondition.WEARY, int(amount), scene.source)
