import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.embeds.forecast import forecast_pages
from rules.model.effects import Flat, Gain, Scene
from rules.model.modifiers import Modifier, ModifierType
from rules.model.turn import Delayed
from rules.realm import Realm
from rules.secrets import campaign_for_players, report_for_players
from rules.terms import Commodity, Role
from rules.turn.forecast import forecast
from rules.turn.starting import StartTurn
from tests.support.checks import with_feat
from tests.support.kingdoms import a_kingdom, seeded_dice
from tests.support.random_player import RandomPlayer

FIGURE = re.compile(r"(\d+)(?:–(\d+))?")


def lines_of(game):
    return [change.text for change in forecast(game.realm).changes]


def card_of(game):
    (page,) = forecast_pages(Realm(campaign_for_players(game.campaign)))
    return "\n".join([page.description or "", *(field.value for field in page.fields)]).replace("**", "")


def foretells(line, happened):
    ranges = [(int(least), int(most or least)) for least, most in FIGURE.findall(line)]
    return FIGURE.sub("0", line) == FIGURE.sub("0", happened) and all(
        least <= int(figure) <= most for (least, most), figure in zip(ranges, re.findall(r"\d+", happened), strict=True)
    )


@given(
    seed=st.integers(0, 10_000),
    unrest=st.integers(0, 4),
    food=st.integers(1, 4),
    ore=st.integers(0, 4),
    xp=st.sampled_from([0, 990]),
    claimed=st.sampled_from(["4.5", "4.5..4.6, 4.8", "3.3..6.6"]),
    no_ruler=st.booleans(),
    turn_is_open=st.booleans(),
)
def test_the_forecast_matches_the_upkeep_that_follows(seed, unrest, food, ore, xp, claimed, no_ruler, turn_is_open):
    game = a_kingdom(claimed, unrest=unrest, xp=xp).describe("4.5", "resource:ore, mine", "hills")
    game.describe("4.6", "farmland")
    game.kingdom.commodities |= {Commodity.FOOD: food, Commodity.ORE: ore}
    game.kingdom.modifiers.append(Modifier(ModifierType.DICE, 2, "Trade", first_turn=2, last_turn=2))
    if no_ruler:
        del game.kingdom.leaders[Role.RULER]
    if not turn_is_open:
        game.end_turn()
    foretold = lines_of(game)

    happened = game.next_turn(roll=seeded_dice(seed)).explained()

    assert len(foretold) == len(happened) >= 5
    assert all(map(foretells, foretold, happened)), (foretold, happened)


def test_the_forecast_gives_ranges_waste_and_each_source_of_unrest():
    game = a_kingdom("4.5, 4.8", unrest=2).describe("4.5", "resource:ore, mine", "hills")
    game.kingdom.commodities |= {Commodity.FOOD: 3, Commodity.ORE: 3}
    del game.kingdom.leaders[Role.RULER]
    before = game.campaign.copy()

    assert lines_of(game) == [
        "Fame 0 → 1: a new turn",
        "Unrest 2 → 3: secondary territory in 4.8",
        "Unrest 3 → 4–7: the Ruler's role is vacant (1d4 = 1–4)",
        "RP 0 → 5–20: Resource Dice (5d4 = 5–20)",
        "Ore 3 → 4: 1 mine, +1 for a Resource; 1 lost, as storage holds 4",
        "Consumption 1: 1 for Oakhold",
        "Food 3 → 2: 1 paid for Consumption",
    ]
    assert game.campaign == before


def test_a_shortfall_of_food_is_foretold():
    assert "Food falls 1 short of Consumption" in card_of(a_kingdom())


def test_what_only_high_rolls_would_bring_is_marked_and_no_flat_check_is_foretold():
    game = a_kingdom(unrest=7)
    del game.kingdom.leaders[Role.RULER]

    card = card_of(game)

    assert "On high rolls: A DC 11 flat check: Unrest is 10 or more, so a failure loses a hex" in card
    assert "passed" not in card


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
    secretive.kingdom.events.planned = "plague"

    assert card_of(plain) == card_of(secretive)


@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_every_upkeep_reports_only_lines_that_were_foretold(seed):
    game, player, roll = a_kingdom(players=True), RandomPlayer(seed, stamina=0.8), seeded_dice(seed)
    while game.kingdom.turn.number < 15 and not game.kingdom.destroyed:
        action, actor = player.move(game.campaign)
        foretold = [change.text for change in forecast(Realm(campaign_for_players(game.campaign))).changes]
        is_foreseeable = not game.campaign.decisions and not any(
            " rolls: " in line or "flat" in line for line in foretold
        )
        report = report_for_players(game.play(action, actor, roll=roll).report)
        if isinstance(action, StartTurn) and is_foreseeable:
            unforeseen = [
                change.text for change in report.changes if not any(foretells(line, change.text) for line in foretold)
            ]
            assert unforeseen == [], foretold


def test_the_open_turn_closes_in_full_though_its_end_brings_a_choice():
    game = with_feat("crush-dissent", xp=990)
    game.kingdom.delayed.append(Delayed("turn-end", 1, (Gain("unrest"),), Scene("Expansion Demand")))

    assert forecast(game.realm).level == 2
    assert "RP 0 → 6–24: Resource Dice (6d4 = 6–24)" in lines_of(game)


def test_a_flat_check_whose_reason_ends_in_brackets_is_shown_unrolled():
    scenario = a_kingdom()
    scenario.kingdom.delayed.append(Delayed("turn-start", 2, (Flat(11),), Scene("Comet (failure)")))
    lines = [change.text for change in forecast(scenario.realm).changes]
    assert "A DC 11 flat check: Comet (failure). What follows supposes that it passes" in lines
