"""What a finished battle does to the armies, the fortifications and the kingdom."""

from msgspec.structs import replace

from rules.armies.army_orders import acting_armies
from rules.armies.changes import change_hp, end_garrison, remove_army, shift_condition
from rules.armies.figures import is_damaged, max_hp_of
from rules.base.terms import Degree
from rules.base.wording import counted, listed
from rules.battles.rosters import present
from rules.book.armies import Fortification
from rules.book.battles import BattleResult
from rules.book.entry import figure_at
from rules.checks.check import Check, leader_tags
from rules.checks.roll import award_fame, roll_check
from rules.checks.stacking import LAST_SHIFT
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import borders, building_at
from rules.derived.control_dc import control_dc
from rules.engine.apply_effects import apply_effects, ask_the_gm, call
from rules.engine.milestones import record_deed
from rules.engine.tracks import change_xp
from rules.land.improvements import add_improvement, remove_improvement
from rules.model import effects as do
from rules.model.armies import ArmyCondition, Garrison
from rules.model.battles import Battle, Outcome
from rules.model.decisions import Decision
from rules.model.hexes import Feature, FeatureKind
from rules.model.modifiers import Modifier, ModifierType
from rules.model.scenes import Scene
from rules.model.settlements import Condition, Settlement, Site
from rules.model.turn import Phase
from rules.settlements.structure_damage import destroy_wall, set_condition

_CHAMPION_SHIFTS = {
    "won": Modifier(ModifierType.DEGREE, 1, "the PCs beat the champion", key=LAST_SHIFT),
    "lost": Modifier(ModifierType.DEGREE, -1, "the champion won or escaped", key=LAST_SHIFT),
}
_FELL = "it fell in battle"


def battle_name(realm: Realm, battle: Battle) -> str:
    return f"the battle at {realm.place(battle.hex)}"


def stand_down(game: Game, battle: Battle) -> None:
    """All that follows as the fighting stops, before the kingdom's check."""
    for fighter, army in present(game, battle):
        army.shots_used = 0
        if fighter.routed:
            shift_condition(game, army, ArmyCondition.SHAKEN, 1, "it was routed")
        if army.garrison and army.garrison.temporary and battle.began_in < game.turn:
            end_garrison(game, army, "its garrison lasted only for the battle")
    for fort in battle.forts:
        if not fort.hp:
            _wreck(game, battle.hex, fort.garrison)
    _award_xp(game, battle)
    if battle.outcome is Outcome.VICTORY:
        record_deed(game, "battle-won")


def battle_check(realm: Realm, battle: Battle) -> Check:
    shift = _CHAMPION_SHIFTS.get(battle.setup.champion)
    skills = (_result(realm, battle).skill,)
    return Check(skills, control_dc(realm), frozenset(), (battle.hex,), (shift,) if shift else ())


def roll_battle_check(game: Game, battle: Battle) -> None:
    check = battle_check(game, battle)
    degree = roll_check(game, replace(check, tags=frozenset(leader_tags(game, game.actor)))).degree
    armies = tuple(army.key for _, army in present(game, battle) if not army.enemy)
    scene = Scene(battle_name(game, battle), hexes=(battle.hex,), armies=armies)
    if game.answered:
        game.report.degree = degree
    if game.kingdom.turn.phase is not Phase.OVER:
        award_fame(game, degree)
    elif degree is Degree.CRITICAL_SUCCESS:
        apply_effects(game, (do.Later("next-turn-start", (do.Gain("fame"),)),), Scene("a critical success"))
    apply_effects(game, _result(game, battle).outcomes.at(degree), scene)


def destroy_beaten_sides(game: Game, battle: Battle) -> None:
    for enemy in (False, True):
        side = [army for fighter, army in present(game, battle) if fighter.enemy == enemy]
        if all(army.defeated for army in side):
            for army in side:
                remove_army(game, army, "is destroyed", "its whole side was defeated")


def leave_the_rest_to_the_gm(game: Game, battle: Battle) -> None:
    """No battle moves a border or an enemy. A player may have struck the last blow, so the GM is called."""
    scene = Scene(f"After {battle_name(game, battle)}", hexes=(battle.hex,))
    left = listed((army.name for _, army in present(game, battle) if army.enemy and army.hex == battle.hex), most=3)
    if left and battle.outcome is Outcome.VICTORY:
        ask_the_gm(game, f"beaten enemies still stand in the hex. Move or remove {left} with `/gm army`.", scene)
    elif left and battle.outcome is Outcome.DEFEAT and game.holds(battle.hex):
        ask_the_gm(game, "the enemy may take the hex. If it does, use `/gm lose`.", scene)


def _result(realm: Realm, battle: Battle) -> BattleResult:
    return realm.rules.battles.victory if battle.outcome is Outcome.VICTORY else realm.rules.battles.defeat


def _award_xp(game: Game, battle: Battle) -> None:
    beaten = [it for it in battle.fighters if it.enemy and it.gone != "withdrawn" and (it.routed or not it.hp)]
    earned = [
        (it.name, xp)
        for it in beaten
        if not it.smitten and (xp := figure_at(game.rules.battles.xp, it.profile.level - game.kingdom.level, 0))
    ]
    if earned:
        change_xp(game, sum(xp for _, xp in earned), listed(f"{xp} for {name}" for name, xp in earned))
    game.campaign.forces.spoils_level = max((it.profile.level for it in beaten if not it.hp), default=0)


def _wreck(game: Game, hex_id: str, garrison: Garrison) -> None:
    """A wall or a fort is gone, and a building is damaged. Something else may have done that since the battle began."""
    kind, settlement = game.rules.fortifications.get(garrison.fortification), game.settlements.get(hex_id)
    if kind and garrison.site and settlement:
        _wreck_in_settlement(game, settlement, kind, garrison.site)
    elif kind and not garrison.site and hex_id in game.hexes:
        for feature in game.hexes[hex_id].features:
            if feature.kind is FeatureKind.FORT and kind.fort:
                remove_improvement(game, hex_id, feature, _FELL)
            elif feature.kind is FeatureKind.STRUCTURE and feature.detail in kind.structures:
                remove_improvement(game, hex_id, feature, _FELL)
                add_improvement(game, hex_id, Feature(FeatureKind.RUINS, feature.detail), _FELL)


def _wreck_in_settlement(game: Game, settlement: Settlement, kind: Fortification, site: Site) -> None:
    for border in borders(settlement):
        if (border.grid, border.side) == (site.grid, site.side) and border.wall in kind.structures:
            destroy_wall(game, settlement, border, _FELL)
    building = building_at(settlement, site.lots[0]) if site.lots else None
    if building and building.structure in kind.structures and building.condition is Condition.WORKING:
        set_condition(game, settlement, building, Condition.DAMAGED, _FELL)


@call("heal-survivors", "each damaged army that fought regains 1 HP")
def _heal_survivors(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        if is_damaged(game, army):
            change_hp(game, army, 1, scene.source)


@call("revive-the-defeated", "each defeated army that fought is back at 1 HP")
def _revive(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        if army.defeated:
            change_hp(game, army, 1, scene.source)


@call("heal-one-survivor", "one damaged army that fought regains 1 HP")
def _heal_one(game: Game, scene: Scene, _: str) -> None:
    ask(game, Decision("heal-survivor", f"After {scene.source}, one army regains 1 HP. Which?", scene))


def _survivors(realm: Realm, decision: Decision) -> list[Option]:
    damaged = sorted((it for it in acting_armies(realm, decision.scene) if is_damaged(realm, it)), key=lambda it: it.hp)
    return [Option(army.key, army.name, f"{army.hp} of {max_hp_of(realm, army)} HP") for army in damaged]


@question("heal-survivor", _survivors)
def _heal_survivor(game: Game, decision: Decision, key: str) -> None:
    change_hp(game, game.campaign.forces.armies[key], 1, decision.scene.source)


@call("strain-the-hurt", "each army that was hurt in the battle gains shaken or weary {}")
def _strain_the_hurt(game: Game, scene: Scene, amount: str) -> None:
    fighters = game.campaign.battle.fighters if game.campaign.battle else []
    hurt = {fighter.army for fighter in fighters if fighter.hurt}
    _strain(game, replace(scene, armies=tuple(key for key in scene.armies if key in hurt)), amount)


@call("strain-all", "each army that fought gains shaken or weary {}")
def _strain(game: Game, scene: Scene, amount: str) -> None:
    for army in acting_armies(game, scene):
        prompt = f"After {scene.source}, {army.name} gains {counted(int(amount), 'point')} of shaken or of weary."
        ask(game, Decision("battle-strain", prompt, replace(scene, armies=(army.key,)), amount=int(amount)))


def _strains(realm: Realm, decision: Decision) -> list[Option]:
    """The lower value comes first, since 4 in either can be the end of an army."""
    lowers = {ArmyCondition.SHAKEN: "Morale", ArmyCondition.WEARY: "AC, Maneuver and its activities"}
    return [
        Option(it, it.label, f"{army.condition(it)} → {army.condition(it) + decision.amount}, off {lowers[it]}")
        for army in acting_armies(realm, decision.scene)
        for it in sorted(lowers, key=army.condition)
    ]


@question("battle-strain", _strains)
def _take_strain(game: Game, decision: Decision, key: str) -> None:
    for army in acting_armies(game, decision.scene):
        shift_condition(game, army, ArmyCondition(key), decision.amount, decision.scene.source)
