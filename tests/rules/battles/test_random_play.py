"""Random legal play, with every tactic, setting and kind of field."""

import random
from contextlib import suppress

import msgspec
import pytest

from rules.base.refusal import Refusal
from rules.base.structs import copied
from rules.battles.actions import TakeWarAction
from rules.battles.course import CHAMPION, CHECK
from rules.battles.fight import Fight, rules_of_battle
from rules.battles.figures import holders, value_of
from rules.battles.gm_actions import SetUpBattle, StartBattle
from rules.battles.moves import chances, legal_moves
from rules.battles.muster import fit_armies, muster
from rules.battles.record_text import record_lines
from rules.battles.rosters import present
from rules.battles.turns import begin, end_army_turn, play_move
from rules.files.campaign_validation import mistakes_in
from rules.files.references.battles import battle_mistakes
from rules.gm.armies import EditArmy
from rules.model.armies import ArmyType, Garrison
from rules.model.battles import Battle, PlannedBattle, Setup
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, a_kingdom, seeded_dice

SETTINGS = ("feint_is_maneuver", "plain_guard", "cornered_armies_fight", "army_counters", "anyone_can_batter")
ALL_ON = "\n".join(f"settings.{name} = true" for name in SETTINGS)


def random_battle(pick, rules):
    book = a_kingdom().realm.rules

    def army(side, name):
        kind = pick.choice(list(ArmyType))
        tactics = [
            key for key, it in book.tactics.items() if kind in it.types and not it.innate and pick.random() < 0.5
        ]
        return side(
            name,
            kind,
            *tactics,
            gear=["additional-weapon"] if pick.random() < 0.5 else [],
            potions=pick.randrange(3),
            conditions={it: pick.randint(1, 4) for it in ("shaken", "weary", "mired") if pick.random() < 0.2},
            garrison=pick.choice([None, None, Garrison("settlement"), Garrison("settlement", "keep")]),
        )

    armies = [army(side, f"{side.__name__} {n}") for side in (ours, theirs) for n in range(pick.randint(1, 6))]
    realm = at_war(*armies, level=pick.randint(1, 20), rules=rules).realm
    setup = Setup(tuple(pick.sample(list(book.battles.features), pick.randrange(3))), magic=pick.randrange(3))
    return realm, muster(realm, PlannedBattle(CAPITAL, setup), fit_armies(realm, CAPITAL))


def assert_sound(fight):
    assert 0 <= fight.battle.actions_left <= 3
    for index, it in enumerate(fight.fighters):
        assert 0 <= it.hp <= it.profile.max_hp
        assert min(it.shots, it.potions, it.shaken, it.weary, it.mired) >= 0
        assert len(holders(fight, it)) <= 4
        assert not (it.engaged and (it.distant or it.gone or it.fort is not None))
        assert it.fort is None or fight.battle.forts[it.fort].hp
        assert not it.reckless or holders(fight, it)
        assert it.routed or not it.is_standing or value_of(it, "shaken") < 4
        for other in it.engaged:
            assert fight.fighters[other].engaged.count(index) == 1
            assert fight.fighters[other].enemy != it.enemy


@pytest.mark.parametrize("rules", ["", ALL_ON], ids=["published", "every setting"])
def test_random_play_always_ends_and_keeps_the_battle_sound(rules):
    pick, taken = random.Random(7), set()
    for seed in range(30):
        realm, battle = random_battle(pick, rules)
        fight = begin(battle, rules_of_battle(realm.rules), seeded_dice(seed))
        while not battle.outcome:
            assert fight.actor.is_standing
            moves = legal_moves(fight)
            keys = sorted({move.action for move in moves})
            key = pick.choice([it for it in keys if it not in taken] or keys)
            taken.add(key)
            move = pick.choice([it for it in moves if it.action == key])
            assert sum(chances(fight, move) or [1]) == pytest.approx(1)
            if pick.random() < 0.05:
                end_army_turn(fight)
            else:
                play_move(fight, move)
            assert_sound(fight)
        assert battle.round <= 24
        assert not legal_moves(fight)
        assert not list(battle_mistakes(battle, realm))
        assert all(line.what for line in record_lines(battle, fight.rules.actions, fight.beats))
        taken |= {beat.move.action for beat in fight.beats if hasattr(beat, "move")}
    assert taken == set(realm.rules.battles.actions)


def test_a_battle_that_is_saved_after_every_move_plays_out_the_same():
    realm, battle = random_battle(random.Random(3), "")
    rules, ends = rules_of_battle(realm.rules), []
    for is_saved in (False, True):
        pick, roller = random.Random(1), seeded_dice(1)
        fight = begin(copied(battle), rules, roller)
        while not fight.battle.outcome:
            play_move(fight, pick.choice(legal_moves(fight)))
            if is_saved:
                fight = Fight(msgspec.json.decode(msgspec.json.encode(fight.battle), type=Battle), rules, roller)
        ends.append(fight.battle)
    assert ends[0] == ends[1]
    assert ends[0].moves > 10


@pytest.mark.parametrize("seed", range(4))
def test_whatever_else_happens_in_a_war_the_battle_matches_its_armies_and_ends(seed):
    pick, roller = random.Random(seed), seeded_dice(seed)
    names = {"Foot": ours, "Horse": ours, "Foe": theirs, "Host": theirs}
    war = at_war(*(side(name, gear=["additional-weapon"], potions=1) for name, side in names.items()), level=3)
    war.play(StartBattle(CAPITAL, Setup(gm_commands=bool(seed % 2))), roll=roller)
    while battle := war.campaign.battle:
        name = pick.choice(list(names))
        meddling = [
            EditArmy(name, hp=pick.randrange(5)),
            EditArmy(name, condition=pick.choice(["shaken 4", "mired 4", "weary 1", "fortified"])),
            EditArmy(name, tactic="toughened-soldiers"),
            EditArmy(f"Latecomer {pick.randrange(2)}", hex=CAPITAL, enemy=pick.random() < 0.5),
            SetUpBattle(CAPITAL, Setup(("darkness",), champion="awaited")),
            EndTurn(),
            StartTurn(),
        ]
        moves = legal_moves(Fight(battle, rules_of_battle(war.realm.rules), roller))
        with suppress(Refusal):
            war.play(
                TakeWarAction(pick.choice(moves)) if moves and pick.random() < 0.7 else pick.choice(meddling),
                roll=roller,
            )
        if (battle := war.campaign.battle) and not battle.outcome:
            fight = Fight(battle, rules_of_battle(war.realm.rules), roller)
            assert_sound(fight)
            assert legal_moves(fight)
            for fighter, army in present(war.realm, battle):
                assert (fighter.hp, fighter.shaken) == (army.hp, army.condition("shaken"))
        elif battle:
            assert any(decision.kind in (CHECK, CHAMPION) for decision in war.campaign.decisions)
    assert mistakes_in(war.campaign) == []
