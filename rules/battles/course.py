"""A battle's course through the game: it is queued, begun, fought, judged by the kingdom's check, and closed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import capitalised, listed
from rules.battles.aftermath import (
    battle_check,
    battle_name,
    destroy_beaten_sides,
    leave_the_rest_to_the_gm,
    roll_battle_check,
    stand_down,
)
from rules.battles.commander import best_move
from rules.battles.fight import Fight, rules_of_battle
from rules.battles.muster import fit_armies, has_two_sides, muster
from rules.battles.record_text import record_lines
from rules.battles.rosters import read_armies, write_back
from rules.battles.turns import begin, end_army_turn, go_on, play_move
from rules.checks.chance_text import chance_for_any_leader
from rules.core.decisions import Option, ask, drop_empty_decisions, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.battles import Battle, Champion, Outcome, PlannedBattle
from rules.model.decisions import Decision
from rules.model.report import Placement
from rules.model.scenes import Scene

CHECK, CHAMPION = "battle-check", "battle-champion"  # kinds of decision
_ENDINGS = {
    "": "neither side has an army left to fight",
    "stall": "no damage was done for {stall_rounds} rounds",
    "time": "the armies are spent after {most_rounds} rounds",
    "halt": "the GM called a halt",
}


def running_battle(realm: Realm) -> Battle:
    battle = realm.campaign.battle
    if battle is None:
        raise Refusal("No battle is being fought. One starts as a turn ends after `/army attack`, or by `/gm battle`.")
    if battle.outcome:
        raise Refusal(f"The fighting at {realm.place(battle.hex)} is over. `/turn show` has what is left to settle.")
    return battle


@contextmanager
def fighting(game: Game) -> Iterator[Fight]:
    """For an action that plays in the battle. After the block, the bot plays its sides and the game catches up."""
    battle = running_battle(game)
    game.report.title = f"{capitalised(battle_name(game, battle))}, round {battle.round}"
    fight = _fight(game, battle)
    yield fight
    _carry_on(game, fight, outcome_is_title=True)
    game.report.placement = Placement.NEWS if battle.outcome else Placement.BATTLEFIELD


def planned_at(realm: Realm, hex_id: str) -> PlannedBattle:
    return next((plan for plan in realm.campaign.planned_battles if plan.hex == hex_id), PlannedBattle(hex_id))


def plan_battle(game: Game, plan: PlannedBattle) -> None:
    """It takes the place of any earlier plan for its hex. Plans for hexes that every enemy has left are dropped."""
    invaded = {army.hex for army in game.campaign.forces.armies.values() if army.enemy}
    plans = {it.hex: it for it in game.campaign.planned_battles if it.is_due or it.hex in invaded}
    game.campaign.planned_battles = list((plans | {plan.hex: plan}).values())


def start_gambits(game: Game) -> None:
    """For the end of a turn."""
    campaign = game.campaign
    campaign.last_battle = None
    if not (gambits := campaign.forces.gambits):
        return
    for gambit in gambits:
        plan_battle(game, replace(planned_at(game, gambit.hex), gambit=gambit, is_due=True))
    campaign.forces.gambits, game.section = [], "Battle"
    start_next_battle(game)
    for gambit in gambits:
        if planned_at(game, gambit.hex).is_due:
            game.note(f"The battle at {game.place(gambit.hex)} waits its turn", "one is fought at a time")


def start_next_battle(game: Game) -> None:
    campaign = game.campaign
    while campaign.battle is None and (plan := next((it for it in campaign.planned_battles if it.is_due), None)):
        campaign.planned_battles.remove(plan)
        armies = fit_armies(game, plan.hex)
        if not has_two_sides(armies):
            game.note(f"There is no battle at {game.place(plan.hex)}", "one side has no army there that can fight")
            continue
        for army in armies:
            army.shots_used = 0
        campaign.battle = battle = muster(game, plan, armies)
        campaign.battles_begun, battle.began_in = battle.number, game.turn
        fight = begin(battle, rules_of_battle(game.rules), game.dice.secret_die)
        order = listed((f"{fighter.name} {fighter.initiative}" for fighter in battle.fighters), most=30)
        game.note(f"{capitalised(battle_name(game, battle))} begins", f"in the order {order}", hexes=[battle.hex])
        _carry_on(game, fight, is_opening=True)


def follow_armies(game: Game) -> None:
    """After any action during a battle, so that whatever changed its armies leaves it sound."""
    battle = game.campaign.battle
    if battle is None or game.report.placement is Placement.BATTLEFIELD:  # a war action has left the two alike
        return
    if battle.outcome:
        _await_check(game, battle)
        return
    fight = _fight(game, battle)
    read_armies(game, fight)
    for enemy in (False, True):
        if all(fighter.gone == "withdrawn" for fighter in battle.fighters if fighter.enemy == enemy):
            battle.outcome, battle.ending = Outcome.DRAW, "halt"
    _carry_on(game, fight)


def _fight(game: Game, battle: Battle) -> Fight:
    """The bot rolls every die of its own, even at a table with real ones."""
    return Fight(battle, rules_of_battle(game.rules), game.dice.secret_die)


def _carry_on(game: Game, fight: Fight, *, is_opening: bool = False, outcome_is_title: bool = False) -> None:
    battle = fight.battle
    fight.action_die = lambda: fight.roller(20)
    go_on(fight)
    while not battle.outcome and (battle.enemy_is_auto if fight.actor.enemy else battle.kingdom_is_auto):
        if move := best_move(fight):
            play_move(fight, move)
        else:
            end_army_turn(fight)
    # The battlefield shows the moves, so news of a battle's start or end leaves them to its Working button.
    note = game.note_working if is_opening or battle.outcome else game.note
    for line in record_lines(battle, fight.rules.actions, fight.beats):
        note(line.what, line.why)
    write_back(game, battle)
    if battle.outcome:
        _end_fighting(game, battle, outcome_is_title)


def _end_fighting(game: Game, battle: Battle, outcome_is_title: bool) -> None:
    assert battle.outcome
    book = game.rules.battles
    why = {
        Outcome.VICTORY: "every enemy is routed or defeated",
        Outcome.DEFEAT: "every army of the kingdom is routed or defeated",
        Outcome.DRAW: _ENDINGS[battle.ending].format(stall_rounds=book.stall_rounds, most_rounds=book.most_rounds),
    }
    what = f"{battle.outcome.label} at {game.place(battle.hex)}"
    if outcome_is_title:
        game.report.title, what = what, "The fighting is over"
    game.note(what, why[battle.outcome], hexes=[battle.hex])
    stand_down(game, battle)
    if battle.outcome is Outcome.DRAW:
        _close(game, battle)
    else:
        _await_check(game, battle)


def _await_check(game: Game, battle: Battle) -> None:
    """The check is a decision, so that a player rolls it, and can reroll it, whoever struck the last blow."""
    drop_empty_decisions(game)
    if any(decision.kind in (CHECK, CHAMPION) for decision in game.campaign.decisions):
        return
    scene = Scene(f"after {battle_name(game, battle)}", hexes=(battle.hex,))
    if battle.setup.champion == "awaited":
        ask(game, Decision(CHAMPION, f"{scene.source}: how did the PCs do against the champion?", scene, Who.GM))
    else:
        ask(game, Decision(CHECK, f"{scene.source}, the kingdom rolls for what its {battle.outcome} brings.", scene))


def _close(game: Game, battle: Battle) -> None:
    destroy_beaten_sides(game, battle)
    leave_the_rest_to_the_gm(game, battle)
    game.campaign.battle, game.campaign.last_battle = None, battle
    start_next_battle(game)


def _check_options(realm: Realm, _: Decision) -> list[Option]:
    battle = realm.campaign.battle
    if not (battle and battle.outcome) or battle.setup.champion == "awaited":
        return []
    check = battle_check(realm, battle)
    return [Option("roll", f"Roll {check.skills[0].label}", chance_for_any_leader(realm, check))]


@question(CHECK, _check_options, always_ask=True)
def _roll_the_check(game: Game, decision: Decision, _: str) -> None:
    battle = game.campaign.battle
    assert battle
    roll_battle_check(game, battle)
    _close(game, battle)


def _champion_options(realm: Realm, _: Decision) -> list[Option]:
    battle = realm.campaign.battle
    if not (battle and battle.outcome and battle.setup.champion == "awaited"):
        return []
    return [
        Option("none", "They didn't fight", "the kingdom's check is as rolled"),
        Option("won", "They won", "the kingdom's check is 1 degree better"),
        Option("lost", "They lost, or it escaped", "the kingdom's check is 1 degree worse"),
    ]


@question(CHAMPION, _champion_options)
def _settle_champion(game: Game, _: Decision, key: str) -> None:
    battle = game.campaign.battle
    assert battle
    battle.setup = replace(battle.setup, champion=cast("Champion", "" if key == "none" else key))
    _await_check(game, battle)
