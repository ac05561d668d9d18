"""Recover Army, and Disband Army for one that isn't worth it."""

from collections.abc import Iterator
from typing import Literal, cast

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.changes import change_hp, remove_army, set_condition, shift_condition
from rules.armies.divisions import enlist_division
from rules.armies.figures import is_damaged, is_pinned
from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Skill
from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.apply_effects import ask_the_gm, call
from rules.model.armies import Army, ArmyCondition
from rules.model.orders import Order
from rules.model.scenes import Mode, Scene
from rules.orders.order import Ask, Plan, procedure

DEFEATED_DC = 5
Affliction = Literal["lost", "defeated", "damaged", "mired", "weary", "shaken"]
REMEDIES: dict[Affliction, dict[Skill, Rank]] = {
    "lost": {Skill.EXPLORATION: Rank.UNTRAINED, Skill.WILDERNESS: Rank.EXPERT},
    "defeated": {Skill.WARFARE: Rank.EXPERT, Skill.POLITICS: Rank.MASTER},
    "damaged": {Skill.DEFENSE: Rank.UNTRAINED, Skill.FOLKLORE: Rank.EXPERT},
    "mired": {Skill.ENGINEERING: Rank.UNTRAINED, Skill.MAGIC: Rank.EXPERT},
    "weary": {Skill.DEFENSE: Rank.UNTRAINED, Skill.ARTS: Rank.EXPERT},
    "shaken": {Skill.ARTS: Rank.UNTRAINED, Skill.WARFARE: Rank.EXPERT},
}
_NAMES: dict[Affliction, str] = {it: it.capitalize() for it in REMEDIES}
_NAMES["mired"] = Name("Mired or pinned", "mired", "pinned")


def afflictions_of(realm: Realm, army: Army) -> list[Affliction]:
    """The most pressing first. A lost army must be found before anything else is treated."""
    if ArmyCondition.LOST in army.conditions:
        return ["lost"]
    has: dict[Affliction, bool] = {
        "defeated": army.defeated,
        "damaged": is_damaged(realm, army),
        "mired": is_pinned(army) or ArmyCondition.MIRED in army.conditions,
        "weary": ArmyCondition.WEARY in army.conditions,
        "shaken": ArmyCondition.SHAKEN in army.conditions,
    }
    return [affliction for affliction, holds in has.items() if holds]


def _afflictions(realm: Realm, order: Order) -> Iterator[Option]:
    army = ordered_army(realm, order)
    yield from (Option(it, _NAMES[it]) for it in (afflictions_of(realm, army) if army else ()))


@procedure(
    "affliction",
    ASK_ARMY,
    Ask("choice", "What does it recover from?", _afflictions, lacking="That army has nothing to recover from."),
)
def _plan_recovery(realm: Realm, order: Order, plan: Plan) -> None:
    affliction = match(order.choice, _NAMES, "affliction")
    army = aim_at_army(realm, order, plan, if_defeated=True, if_lost=affliction == "lost")
    if affliction not in (has := afflictions_of(realm, army)):
        instead = f"It is {listed(has)}." if has else "It has nothing to recover from."
        raise Refusal(f"{army.name} isn't {_NAMES[affliction].lower()}. {instead}")
    plan.skills = dict(REMEDIES[affliction])
    if affliction == "defeated":
        plan.dc += DEFEATED_DC
        plan.warnings.append(f"A critical failure would destroy {army.name}.")
    plan.aim(about=Mode(affliction))
    if affliction == "lost":
        enlist_division(realm, plan, army)
    plan.target = f"{plan.target}, {_NAMES[affliction].lower()}"


@call(
    "recover", "a damaged army regains {} HP, or its mired, shaken or weary falls by {}; defeated, lost or pinned ends"
)
def _recover(game: Game, scene: Scene, amount: str) -> None:
    why = scene.source
    for army in acting_armies(game, scene):
        match cast("Affliction", scene.choice):
            case "damaged":
                change_hp(game, army, int(amount), why)
            case "defeated":
                change_hp(game, army, 1, why)
            case "lost":
                set_condition(game, army, ArmyCondition.LOST, 0, why)
                ask_the_gm(game, f"place {army.name}, usually halfway along its route, with `/gm army`", scene)
            case "mired":
                set_condition(game, army, ArmyCondition.PINNED, 0, why)
                shift_condition(game, army, ArmyCondition.MIRED, -int(amount), why)
            case "weary" | "shaken":
                shift_condition(game, army, ArmyCondition(scene.choice), -int(amount), why)


@call("lose-the-defeated", "an army that was recovering from defeat is destroyed")
def _lose_the_defeated(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene) if scene.choice == "defeated" else ():
        remove_army(game, army, "is destroyed", scene.source)


@procedure("disbandment", ASK_ARMY)
def _plan_disbandment(realm: Realm, order: Order, plan: Plan) -> None:
    army = aim_at_army(realm, order, plan, if_defeated=True)
    plan.warnings.append(f"{army.name} would be gone for good.")
    if army.gear or army.potions:
        plan.warnings.append("So would its gear, unless `/army transfer` first hands it to another army in its hex.")


@call("disband", "the army is gone, and its Consumption with it")
def _disband(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        remove_army(game, army, "disbands", scene.source)
