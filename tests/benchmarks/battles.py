"""The battlefield's picture, the odds of a battle, and how well the bot commands."""

import random
from collections import Counter
from statistics import median
from time import process_time
from timeit import repeat

from rules.base.structs import copied
from rules.battles.battle_odds import SIMULATED, battle_odds
from rules.battles.commander import best_move, play_out
from rules.battles.fight import rules_of_battle
from rules.battles.moves import legal_moves
from rules.battles.muster import fit_armies, muster
from rules.battles.turns import begin, end_army_turn, play_move
from rules.model.armies import ArmyType
from rules.model.battles import Outcome, PlannedBattle, Setup
from rules.pictures.battlefield import draw_battlefield
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, a_kingdom

MATCHES, BATTLES_A_MATCH, TIMED_MATCHES = 100, 10, 12


def even_match(chance, size):
    """Two sides of the same armies, whose level, types, tactics and gear are drawn by chance."""
    level, book = chance.randint(1, 20), a_kingdom().realm.rules
    types = [kind for kind in ArmyType if book.warfare.basic[kind].lowest_level <= level]
    armies = []
    for number in range(size):
        kind = chance.choice(types)
        open_to_it = [
            key for key, it in book.tactics.items() if it.level <= level and kind in it.types and not it.innate
        ]
        tactics = chance.sample(open_to_it, chance.randint(0, min(len(open_to_it), 1 + level // 4)))
        gear = ["additional-weapon"] if kind is not ArmyType.SIEGE and chance.random() < 0.4 else []
        armies += [side(f"{side.__name__} {number}", kind, *tactics, gear=gear) for side in (ours, theirs)]
    return at_war(*armies, level=level).realm


def mustered(realm):
    return muster(realm, PlannedBattle(CAPITAL), fit_armies(realm, CAPITAL))


def against_random_play(seed, size, matches):
    """How often the bot won, drew and lost. It takes each side in turn, since the enemy wins ties for initiative."""
    chance, results = random.Random(seed), Counter()
    for _ in range(matches):
        realm = even_match(chance, size)
        start, rules = mustered(realm), rules_of_battle(realm.rules)
        for number in range(BATTLES_A_MATCH):
            bot_is_enemy = bool(number % 2)

            def choose(fight, bot_is_enemy=bot_is_enemy):
                if fight.actor.enemy == bot_is_enemy:
                    return best_move(fight)
                return chance.choice(legal_moves(fight) or [None])

            fight = begin(copied(start), rules, lambda faces: chance.randint(1, faces))
            play_out(fight, choose)
            win = Outcome.DEFEAT if bot_is_enemy else Outcome.VICTORY
            outcome = fight.battle.outcome
            results["won" if outcome is win else "drew" if outcome is Outcome.DRAW else "lost"] += 1
    return results


def in_second_round(realm, chance):
    fight = begin(mustered(realm), rules_of_battle(realm.rules), lambda faces: chance.randint(1, faces))
    while fight.battle.round < 2 and not fight.battle.outcome:
        play_move(fight, move) if (move := best_move(fight)) else end_army_turn(fight)
    return fight.battle


def print_battles(seed, rounds=5):
    chance = random.Random(seed)
    realms = [even_match(chance, size=4) for _ in range(TIMED_MATCHES)]
    firsts, pictures, odds = [], [], []
    for realm in realms:
        battle = in_second_round(realm, chance)
        first, *later = _seconds(lambda realm=realm, battle=battle: draw_battlefield(realm, battle), 1 + rounds)
        firsts.append(first)
        pictures.append(median(later))
        odds += _seconds(lambda realm=realm: battle_odds(realm, CAPITAL, Setup(), for_gm=True), 1)
    print(f"\n## Battles\n\nCPU time, over {TIMED_MATCHES} matches of four armies against four.\n")
    print("| | Median | Slowest | Target |\n|---|---|---|---|")
    for name, seconds, target in (
        ("The battlefield's picture", pictures, "50 ms"),
        ("Its first drawing, with new names and art", firsts, ""),
        (f"The odds, from {SIMULATED} battles", odds, "1,000 ms"),
    ):
        print(f"| {name} | {median(seconds) * 1000:.0f} ms | {max(seconds) * 1000:.0f} ms | {target} |")
    by_size = {f"{size} a side": against_random_play(seed + size, size, MATCHES) for size in range(1, 5)}
    by_size["All, for which the target is 90%"] = sum(by_size.values(), Counter())
    print("\n| The bot against random legal play | Even battles | Won | Drew | Lost |\n|---|---|---|---|---|")
    for name, results in by_size.items():
        shares = " | ".join(f"{results[word] / results.total():.1%}" for word in ("won", "drew", "lost"))
        print(f"| {name} | {results.total():,} | {shares} |")


def _seconds(work, times):
    return repeat(work, timer=process_time, number=1, repeat=times)
