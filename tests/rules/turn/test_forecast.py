import random
import re
from collections import Counter

import pytest
from msgspec import json

from rules.advice.worries_and_prospects import worries
from rules.base.dice import Span
from rules.base.terms import Commodity, Role, SettlementType, Who
from rules.base.wording import capitalised
from rules.core.decisions import Answer, options_of
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.embeds.forecast import forecast_pages
from rules.gm.unique_features import InventFeature
from rules.model.effects import Flat, Gain, Lose, Pay
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat
from rules.model.report import Change
from rules.model.scenes import Scene
from rules.model.settlements import Building
from rules.model.turn import Delayed, Phase
from rules.turn.end_turn import EndTurn
from rules.turn.forecast import forecast
from rules.turn.start_turn import StartTurn
from rules.upkeep.unrest import rises_to_answer
from tests.support.checks import with_feat
from tests.support.kingdoms import WARDEN, Scenario, a_kingdom, seeded_dice
from tests.support.random_player import RandomPlayer

FIGURE = re.compile(r"(\d+)(?:–(\d+))?")
EACH_UPKEEP = [
    "+1d4 unrest", "-1d4 unrest", "+1d4 food", "-1d2 food", "+1d4 ore", "-1d4 ore", "+1d4 luxuries", "+1d6 rp",
    "-1d6 rp", "+1d4 crime", "-1d4 crime", "+1d3 any ruin", "+1d2 fame", "+1d6 xp", "-1 any commodity",
]  # fmt: skip
PUT_OFF = [
    ("turn-start", 2, Gain("rp", "1d4")),
    ("turn-start", 2, Gain("food", 2)),
    ("turn-start", 2, Pay("1d4")),
    ("turn-start", 2, Flat(11, (Lose("unrest"),), (Gain("ore", 2),))),
    ("turn-end", 1, Gain("unrest", "1d4")),
    ("turn-end", 1, Gain("any-ruin", "1d4")),
    ("turn-end", 1, Gain("xp", "1d20")),
    ("event-phase", 1, Flat(6, (), (Gain("dice", "1d2"),))),
]


def foresee(game):
    return forecast(Realm(campaign_for_players(game.campaign)).cached())


def lines_of(game):
    coming = foresee(game)
    return [line.change.text for line in coming.turn_end + coming.upkeep]


def card_of(game):
    (page,) = forecast_pages(Realm(campaign_for_players(game.campaign)))
    return "\n".join([page.description or "", *(field.value for field in page.fields)]).replace("**", "")


def covers(words, happened):
    """The same words, with each figure inside its range."""
    ranges = [(int(least), int(most or least)) for least, most in FIGURE.findall(words)]
    return FIGURE.sub("0", words) == FIGURE.sub("0", happened) and all(
        least <= int(figure) <= most for (least, most), figure in zip(ranges, re.findall(r"\d+", happened), strict=True)
    )


def foretells(line, change):
    if change.roll and change.roll.dc:
        return (line.what, line.why) == (capitalised(change.why), f"it passes on a d20 of {change.roll.dc} or more")
    if not change.track:
        return covers(f"{line.what}: {line.why}", f"{change.heading}: {change.detail}")
    same_reason = covers(line.why, change.detail) or covers(line.why.partition("; any more")[0], change.reason)
    return line.track == change.track and change.before in line.before and change.after in line.after and same_reason


def extreme_dice(chance):
    """Each die favours its ends, so that a few Upkeeps meet the rare mixes."""
    lean = {}
    return lambda sides: (
        lean.setdefault(sides, chance.choice([None, None, 1, sides]))
        or chance.choice([1, sides, chance.randint(1, sides)])
    )


def next_upkeep(game, chance):
    """Its reports, with any answers that it waits for, and the kingdom after. None if an event came first."""
    trial, roll = Scenario(game.campaign), extreme_dice(chance)
    trial.next_decision, started = game.next_decision, game.kingdom.events.started
    while trial.kingdom.turn.phase is not Phase.OVER:
        trial.play(EndTurn(), roll=roll)
    if trial.kingdom.events.started != started or trial.kingdom.destroyed:
        return None
    results = [trial.play(StartTurn(), roll=extreme_dice(chance))]
    changes = list(report_for_players(results[0].report).changes)
    while trial.kingdom.turn.upkeep_waits:
        rise = chance.choice(rises_to_answer(trial.realm))
        answer = Answer(rise.number, chance.choice(options_of(trial.realm, rise)).key)
        result = trial.play(answer, roll=extreme_dice(chance))
        changes += [change for change in result.report.changes if change.section]
    return changes, results[0].asked, trial.kingdom


def assert_foretold(coming, changes, asked, kingdom):
    lines = [line for line in coming.upkeep if line.section != "To decide"]
    shown = "\n".join(line.change.text for line in coming.upkeep)
    for change in changes:
        assert any(foretells(line, change) for line in lines), f"{change.text} is outside\n{shown}"
    checks = [change.roll.passed for change in changes if change.roll and change.roll.dc]
    for line in lines:
        has_come = any(foretells(line, change) for change in changes)
        assert has_come or line.condition, f"{line.what} didn't come"
        if has_come and line.condition.startswith("If") and len(checks) == 1 == shown.count("flat check"):
            alike = [it for it in lines if (it.track, it.why) == (line.track, line.why)]
            assert len(alike) > 1 or checks == [line.condition == "If the check passes"]
    pressing = [decision for decision in asked if decision.who is not Who.GM and not decision.lasting]
    assert len(pressing) <= len(coming.upkeep) - len(lines), shown
    assert kingdom.unrest in coming.unrest
    assert kingdom.level in coming.level
    assert kingdom.turn.food_short in coming.food_short


def a_varied_kingdom(chance):
    claimed = chance.choice(["4.5", "4.5..4.6, 4.8", "3.3..5.5, 4.6", "3.3..6.6, 8.8"])
    game = a_kingdom(claimed, players=True, unrest=chance.choice([0, 1, 5, 7, 8, 9, 9, 10, 18]))
    game.house_rules("[event_rules]\ndc = 21")
    game.describe("4.5", "resource:ore, mine", "hills").describe("4.6", "farmland")
    kingdom = game.kingdom
    kingdom.xp = chance.choice([0, 970])
    kingdom.commodities |= {Commodity.FOOD: chance.randrange(5), Commodity.ORE: chance.randrange(5)}
    for track in kingdom.ruins.values():
        track.points, track.penalty = chance.choice([0, 3, 8, 10]), chance.randrange(2)
    if chance.random() < 0.4:
        del kingdom.leaders[Role.RULER]
    if chance.random() < 0.3:
        game.settle("4.5", "Elmford", type=SettlementType.TOWN, buildings=[Building("shrine", ("E1",))])
    if chance.random() < 0.3:
        kingdom.progress.feats.append(TakenFeat(chance.choice(["crush-dissent", "quality-of-life"])))
    if chance.random() < 0.1:
        kingdom.level = 20
    if each_upkeep := chance.sample(EACH_UPKEEP, chance.choice([0, 0, 1, 2])):
        game.play(InventFeature("4.4", "Old Well", upkeep=", ".join(each_upkeep)))
    for moment, turn, effect in chance.sample(PUT_OFF, chance.choice([0, 0, 1, 2])):
        kingdom = game.kingdom
        kingdom.delayed.append(Delayed(moment, turn, (effect,), Scene("An omen")))
    if chance.random() < 0.2:
        game.do("quell-unrest", WARDEN, dice={"d20": 1})  # it leaves a choice open
    if chance.random() < 0.2:
        game.end_turn()
    return game


@pytest.mark.parametrize("seed", range(40))
def test_every_upkeep_that_can_follow_lies_inside_the_forecast(seed):
    chance = random.Random(seed)
    game = a_varied_kingdom(chance)
    before, coming = game.campaign.copy(), foresee(game)

    assert coming.is_whole
    assert game.campaign == before
    for _ in range(25):
        assert_foretold(coming, *next_upkeep(game, chance))


@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_every_upkeep_lies_inside_the_forecast(seed):
    game, player, roll = a_kingdom(players=True), RandomPlayer(seed, stamina=0.8), seeded_dice(seed)
    chance, compared = random.Random(seed), Counter()
    for _ in range(5000):
        if compared[StartTurn] == 8:
            break
        if game.kingdom.destroyed:  # random play soon gives all of its land away
            game = a_kingdom(players=True)
        action, actor = player.move(game.campaign)
        is_quiet = game.kingdom.turn.phase is Phase.OVER or not game.kingdom.events.running
        if isinstance(action, StartTurn | EndTurn) and is_quiet and (upkeep := next_upkeep(game, chance)):
            assert_foretold(foresee(game), *upkeep)
            compared[type(action)] += 1
        game.play(action, actor, roll=roll)
    assert compared[StartTurn] == 8
    assert compared[EndTurn]


def test_the_flat_check_of_a_month_without_taxes_may_keep_unrest_below_ten():
    game = a_kingdom("4.5, 4.8", unrest=9)
    game.kingdom.commodities[Commodity.FOOD] = 3

    assert lines_of(game) == [
        "The roll for a month without taxes: it passes on a d20 of 11 or more",
        "If the check passes: Unrest 9 → 8: no taxes were collected",
        "Fame 0 → 1: a new turn",
        "Unrest 8–9 → 9–10: secondary territory in 4.8",
        "Maybe: The roll for holding land at Unrest 10 or more: it passes on a d20 of 11 or more",
        "RP 0 → 5–20: Resource Dice (5d4 = 5–20)",
        "Unless the check fails: Consumption 1: 1 for Oakhold",
        "Unless the check fails: Food 3 → 2: 1 paid for Consumption",
        "Maybe: Unrest is 10 or more (1d10 = 1–10). 10 to share out: which Ruin rises? (At its largest.)",
        "If the check fails: Unrest costs the kingdom a hex. Which one? Upkeep goes on once it is picked.",
    ]


def test_the_forecast_gives_ranges_waste_and_each_source_of_unrest():
    game = a_kingdom("4.5, 4.8", unrest=2).describe("4.5", "resource:ore, mine", "hills")
    game.kingdom.commodities |= {Commodity.FOOD: 3, Commodity.ORE: 3}
    del game.kingdom.leaders[Role.RULER]
    game.end_turn()

    assert lines_of(game) == [
        "Fame 0 → 1: a new turn",
        "Unrest 2 → 3: secondary territory in 4.8",
        "Unrest 3 → 4–7: the Ruler's role is vacant (1d4 = 1–4)",
        "RP 0 → 5–20: Resource Dice (5d4 = 5–20)",
        "Ore 3 → 4: 1 mine, +1 for a Resource; 1 lost, as storage holds 4",
        "Consumption 1: 1 for Oakhold",
        "Food 3 → 2: 1 paid for Consumption",
    ]


def test_a_roll_that_adds_and_one_that_takes_away_give_the_range_of_every_mix():
    game = a_kingdom(unrest=4)
    del game.kingdom.leaders[Role.RULER]
    game.play(InventFeature("4.4", "Old Well", upkeep="-1d4 unrest, +1d6 luxuries"))
    game.end_turn()

    assert "Unrest 5–8 → 1–7: Old Well (1d4 = 1–4)" in lines_of(game)
    assert "Luxuries 0 → 1–4: Old Well (1d6 = 1–6); any more is lost, as storage holds 4" in lines_of(game)


def test_a_failed_check_to_hold_land_can_bring_a_smaller_resource_die():
    lines = lines_of(a_kingdom("3.3..5.5, 4.6", unrest=12))

    assert "If the check fails: RP 0 → 5–20: Resource Dice (5d4 = 5–20)" in lines
    assert "If the check passes: RP 0 → 5–30: Resource Dice (5d6 = 5–30)" in lines


def test_a_shortfall_of_food_is_foretold():
    assert "The kingdom is 1 Food short of feeding its people" in card_of(a_kingdom())


def test_advice_fears_no_famine_when_food_is_on_its_way():
    game = a_kingdom()
    assert worries(game.realm)[0].startswith("Famine")

    game.kingdom.delayed.append(Delayed("turn-start", 2, (Gain("food", 2),), Scene("A trade agreement")))

    assert worries(game.realm) == []


def test_with_more_dice_than_can_be_tried_it_says_so_and_gives_no_range():
    game = a_kingdom()
    game.play(InventFeature("4.4", "Old Well", upkeep="+9d99 unrest, -9d99 unrest"))

    assert "too many dice" in forecast_pages(game.realm)[0].description
    assert "Unrest changes: Old Well (9d99 = 9–891)" in lines_of(game)
    assert not any("→" in line for line in lines_of(game))


def test_a_change_keeps_its_track_figures_and_roll_and_one_logged_without_them_still_opens():
    game = a_kingdom(unrest=2)
    del game.kingdom.leaders[Role.RULER]
    rise = next(change for change in game.next_turn(d4=3).report.changes if change.track == "unrest")

    assert (rise.before, rise.after, rise.roll.dice, rise.roll.total) == (2, 5, "1d4", 3)
    assert (rise.what, rise.why) == ("Unrest", "the Ruler's role is vacant")
    assert rise.text == "Unrest 2 → 5: the Ruler's role is vacant (1d4 = 3)"
    assert json.decode(json.encode(rise), type=Change) == rise
    assert json.decode('{"what": "Unrest 2 → 5", "why": "a riot"}', type=Change).text == "Unrest 2 → 5: a riot"


def test_the_card_looks_ahead_to_ending_bonuses_events_size_and_level():
    game = a_kingdom("4.5..4.6", xp=300)
    game.kingdom.events.misses = 1
    game.kingdom.modifiers += [
        Modifier(ModifierType.CIRCUMSTANCE, 2, "A holiday", ("loyalty",), last_turn=1),
        Modifier(ModifierType.CIRCUMSTANCE, 1, "A long peace", last_turn=9),
    ]

    card = card_of(game)

    assert "+2 circumstance on Loyalty checks through turn 1: A holiday" in card
    assert "A long peace" not in card
    assert "50% chance of a random event as turn 1 ends" in card
    assert "Size 3: 7 more hexes for d6 Resource Dice and storage of 8" in card
    assert "Level 1: 700 more XP for level 2" in card


def test_a_level_that_the_end_of_the_turn_brings_adds_its_die():
    card = card_of(a_kingdom(xp=1000))

    assert "level 2 comes as this turn ends" in card
    assert "(6d4 = 6–24)" in card


def test_secrets_make_no_difference_to_the_forecast():
    plain, secretive = a_kingdom("4.5"), a_kingdom("4.5").describe("4.5", secret="resource:ore, landmark")
    secretive.kingdom.events.plans = ["plague"]

    assert card_of(plain) == card_of(secretive)


def test_the_open_turn_closes_in_full_though_its_end_brings_a_choice():
    game = with_feat("crush-dissent", xp=990)
    game.kingdom.delayed.append(Delayed("turn-end", 1, (Gain("unrest"),), Scene("Expansion Demand")))

    assert forecast(game.realm).level == Span(2, 2)
    assert "RP 0 → 6–24: Resource Dice (6d4 = 6–24)" in lines_of(game)


def test_a_flat_check_whose_reason_ends_in_brackets_is_shown_unrolled():
    scenario = a_kingdom()
    scenario.kingdom.delayed.append(Delayed("turn-start", 2, (Flat(11),), Scene("Comet (failure)")))
    assert "The roll for Comet (failure): it passes on a d20 of 11 or more" in lines_of(scenario)
