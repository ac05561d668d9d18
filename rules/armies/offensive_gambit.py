"""Offensive Gambit. It only records the attack: `rules.battles` starts the battle when the turn ends."""

from msgspec.structs import replace

from rules.armies.army_orders import ASK_ARMY, aim_at_army
from rules.armies.changes import set_condition
from rules.armies.divisions import enlist_division
from rules.armies.figures import figures_of
from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.base.wording import listed, signed
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in, usual_level
from rules.engine.apply_effects import call
from rules.model.armies import Army, ArmyCondition, Gambit
from rules.model.decisions import Decision
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Ask, Plan, procedure

OFFENSIVE_GAMBIT = "offensive-gambit"
EDGE, PLAIN = "edge", "plain"
_WAYS = {PLAIN: Name("Attack with no check", PLAIN), EDGE: Name("Roll for an edge", EDGE)}
_SHAKEN_ENEMY = "shaken-enemy"


def _foes(realm: Realm, hex_id: str) -> list[Army]:
    return [army for army in armies_in(realm, hex_id, enemy=True) if army.seen and army.can_fight]


def _scouting_dc(realm: Realm, foe: Army) -> int:
    """Only a game in play has the figures of an enemy that hasn't been fought. Odds suppose the kingdom's level."""
    if not (foe.fought or isinstance(realm, Game)):
        foe = replace(foe, level=usual_level(realm))
    return 10 + figures_of(realm, foe).statistics["scouting"].total


def _ways(realm: Realm, order: Order) -> list[Option]:
    return [Option(key, name) for key, name in _WAYS.items()]


@procedure("gambit", ASK_ARMY, Ask("choice", "Is it rolled for an edge?", _ways, optional=True))
def _plan_gambit(realm: Realm, order: Order, plan: Plan) -> None:
    army = aim_at_army(realm, order, plan)
    if not (foes := _foes(realm, army.hex)):
        raise Refusal(f"No enemy army stands in {realm.place(army.hex)}. Deploy {army.name} to an enemy's hex first.")
    if any(gambit.hex == army.hex for gambit in realm.campaign.forces.gambits):
        raise Refusal(f"A battle is already set for {realm.place(army.hex)}, and {army.name} will fight in it.")
    enlist_division(realm, plan, army)
    plan.target = f"{plan.target} against {listed((foe.name for foe in foes), most=3)}"
    way = match(order.choice, _WAYS, "way to attack") if order.choice else EDGE if order.skill else PLAIN
    if way == PLAIN:
        plan.outcome = plan.activity.always
        return
    plan.dc = max(_scouting_dc(realm, foe) for foe in foes)
    if not all(foe.fought for foe in foes):
        plan.supposing = "a basic army of the kingdom's level"


@call("gambit", "a battle starts in the army's hex when the turn ends")
def _gambit(game: Game, scene: Scene, _: str) -> None:
    game.campaign.forces.gambits.append(Gambit(scene.hex))
    game.note(f"A battle starts in {game.place(scene.hex)} when the turn ends", scene.source, hexes=scene.hexes)


@call("our-initiative", "the kingdom's armies there get +{} on initiative")
def _gain_initiative(game: Game, scene: Scene, bonus: str) -> None:
    gambits = game.campaign.forces.gambits
    gambits[:] = [replace(it, our_initiative=int(bonus)) if it.hex == scene.hex else it for it in gambits]
    game.note(f"The kingdom's armies there get {signed(int(bonus))} on initiative", scene.source)


@call("enemy-initiative", "the enemy armies now there get +{} on initiative")
def _give_initiative(game: Game, scene: Scene, bonus: str) -> None:
    gambits, alerted = game.campaign.forces.gambits, tuple(foe.key for foe in _foes(game, scene.hex))
    gambits[:] = [
        replace(it, enemy_initiative=int(bonus), alerted=alerted) if it.hex == scene.hex else it for it in gambits
    ]
    game.note(f"The enemy gets {signed(int(bonus))} on initiative", scene.source)


@call("shake-an-enemy", "one enemy army there is shaken 1")
def _ask_whom_to_shake(game: Game, scene: Scene, _: str) -> None:
    ask(game, Decision(_SHAKEN_ENEMY, "Which enemy army is shaken?", scene))


def _enemies_to_shake(realm: Realm, decision: Decision) -> list[Option]:
    return [Option(foe.key, foe.name, foe.type) for foe in _foes(realm, decision.scene.hex)]


@question(_SHAKEN_ENEMY, _enemies_to_shake)
def _shake(game: Game, decision: Decision, key: str) -> None:
    foe = game.campaign.forces.armies[key]
    if not foe.condition(ArmyCondition.SHAKEN):
        set_condition(game, foe, ArmyCondition.SHAKEN, 1, decision.scene.source)
    if not foe.fought:  # the line with its figures is the GM's
        game.note(f"{foe.name} is shaken", decision.scene.source)
