"""What is shown of an order, against playing it with every roll of the dice."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby, product
from math import prod

import pytest

from rules.advice.odds import chance_with_reroll, odds_of
from rules.advice.rehearsal import rehearse
from rules.base.dice import Span
from rules.base.terms import Ability, Commodity, Degree, Rank, Ruin, Skill
from rules.checks.chance_text import whole_percent
from rules.checks.totals import reckon
from rules.core.decisions import Answer, options_of
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.embeds.odds import odds_embed
from rules.gm.events import InventEvent
from rules.model.affairs import Group
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.settlements import Building
from rules.model.turn import Token
from rules.orders.costs import cost_of
from rules.orders.guidance import answers, guide, prospect
from rules.orders.legal_options import chance_text, legal_plans, open_plans
from rules.orders.perform import Perform
from tests.support.armies import an_army, an_enemy
from tests.support.checks import check_of, offers, with_feat
from tests.support.kingdoms import GM, RULER, Scenario, a_kingdom

FACES = range(1, 21)
SETTLE = Order("establish-settlement", hex="4.5", name="Alderford")
HOUSE_ACTIVITIES = """
[activities.hold-a-tourney]
name = "Hold a Tourney"
step = "leadership"
skills = ["warfare", "arts"]
cost = "1d4"
price = { critical_success = "1d4+1", success = "2d4", failure = 3 }

[activities.bribe-the-guild]
name = "Bribe the Guild"
step = "leadership"
skills = ["intrigue"]
cost = 1
always = [{ do = "pay", amount = 1 }]
outcomes.critical_failure = [{ do = "choose", options = [
  { label = "Riot", effects = [{ do = "gain", track = "unrest" }] },
  { label = "Pay", effects = [{ do = "pay", amount = "1rd" }] },
] }]
"""


def a_busy_kingdom(seed, rp):
    """Every activity is open in it, as far as its RP go."""
    chance = random.Random(seed)
    game = a_kingdom("3.3..5.5" if seed % 2 else "3.3..5.5, 3.6, 7.7", players=True, rp=rp, level=4)
    game.house_rules(HOUSE_ACTIVITIES)
    game.describe("5.0..5.9", "river").describe("3.3", terrain="forest").describe("4.5", prepared=True)
    game.settle("3.5", "Highkeep", buildings=[Building("town-hall", ("E1", "E2")), Building("bank", ("E3",))])
    game.settle("2.4", "Farwater", freehold=True)
    game.play(InventEvent("Wolves", "defense", continuous=True))
    game.campaign.decisions.clear()
    kingdom = game.kingdom
    kingdom.scores = {ability: chance.choice([10, 12, 14, 16]) for ability in Ability}
    kingdom.ranks = {skill: chance.choice([Rank.TRAINED, Rank.EXPERT]) for skill in Skill}
    kingdom.unrest, kingdom.ruins[Ruin.CRIME].points = chance.randrange(1, 8), 2
    kingdom.commodities = dict.fromkeys(Commodity, 4)
    kingdom.affairs.groups = {
        "g1": Group("Strangers"),
        "g2": Group("Friends", relations=True),
        "g3": Group("Partners", relations=True, trade_agreement=True),
    }
    an_army(game, hp=2)
    an_enemy(game, fought=True)
    return game


def seen_by_players(game):
    return Realm(campaign_for_players(game.campaign)).cached()


def played(game, order, face, others):
    """`others` gives each die but the d20s."""
    trial = Scenario(game.campaign)
    trial.next_decision = game.next_decision
    return trial, trial.play(Perform(order), RULER, roll=lambda sides: face if sides == 20 else others(sides))


@cache
def throws_of(dice):
    """One throw for each total of these dice, with its chance."""
    by_total = defaultdict(list)
    for throw in product(*(range(1, sides + 1) for sides in dice)):
        by_total[sum(throw)].append(throw)
    return [(alike[0], len(alike) / prod(dice)) for alike in by_total.values()]


def degrees_after(game, order, face):
    """The chance of each final degree once the d20 shows this face, over all the dice before and after it."""
    low, high = (played(game, order, face, others)[1] for others in (lambda sides: 1, lambda sides: sides))
    if low.report.degree is high.report.degree:
        return {low.report.degree: 1.0}
    sizes = (sides for sides, _ in low.replay.dice)
    pools = [tuple(run) for is_check, run in groupby(sizes, lambda sides: sides == 20) if not is_check]
    degrees = Counter()
    for throws in product(*map(throws_of, pools)):
        dice = iter([die for throw, _ in throws for die in throw])
        _, result = played(game, order, face, lambda sides, dice=dice: next(dice, 1))
        degrees[result.report.degree] += prod(chance for _, chance in throws)
    return degrees


def faces_by_degree(game, order):
    faces = defaultdict(list)
    for face in FACES:
        faces[check_of(played(game, order, face, lambda sides: 1)[1]).degree].append(face)
    return list(faces.values())


def payments(game, order, face):
    """The degree, the RP paid and whether it fell short: with low dice and high, and for each answer to a choice."""
    for others in (lambda sides: 1, lambda sides: sides):
        trial, result = played(game, order, face, others)
        endings = [(trial, result)]
        for decision in result.asked[:1]:
            for option in options_of(trial.realm, decision):
                answered = Scenario(trial.campaign)
                endings.append((answered, answered.play(Answer(decision.number, option.key), GM, roll=others)))
        for ending, last in endings:
            short = any("falls short" in line for line in result.explained() + last.explained())
            yield result.report.degree, ending.kingdom.turn.rp_spent, short


@pytest.mark.parametrize(("seed", "rp"), [(0, 0), (1, 2), (2, 5), (3, 9), (4, 17), (5, 99)])
def test_every_activitys_chances_and_cost_are_those_of_play_with_all_the_dice(seed, rp):
    game = a_busy_kingdom(seed, rp)
    realm = seen_by_players(game)
    plans = list(open_plans(realm, RULER))
    if rp >= 9:
        too_dear = {"outfit-army"} if rp < realm.rules.gear["additional-weapon"].rp else set()
        assert {plan.activity.key for plan in plans} == set(realm.rules.activities) - too_dear
    for plan in (plan for plan in plans if plan.skills):
        order, cost, counted, paid = plan.order, cost_of(realm, plan), Counter(), defaultdict(list)
        alike = faces_by_degree(game, order)
        for faces in alike:
            for degree, chance in degrees_after(game, order, faces[0]).items():
                counted[degree] += chance * len(faces) / 20
            for degree, spent, short in payments(game, order, faces[0]):
                asked = cost.success if degree >= Degree.SUCCESS else cost.failure
                assert min(asked.least, rp) <= spent <= asked.most, order
                assert cost.risks_ruin or not short, order
                paid[degree >= Degree.SUCCESS].append(spent)
        success = counted[Degree.SUCCESS] + counted[Degree.CRITICAL_SUCCESS]

        assert list(odds_of(realm, RULER, order).skills[0].chances) == pytest.approx([counted[it] for it in Degree])
        assert chance_text(realm, plan) == whole_percent(success), order
        assert whole_percent(success) in prospect(realm, plan)
        assert prospect(realm, legal_plan(realm, order)).endswith(cost.text or whole_percent(success))
        assert rehearse(realm, plan).chance == pytest.approx(success)
        if rp == 99 and len(alike) == len(Degree):
            assert (cost.success, cost.failure) == (Span.of(paid[True]), Span.of(paid[False])), order
            assert not cost.risks_ruin


def legal_plan(realm, order):
    return next(legal_plans(realm, RULER, order))


def listed_as(game, activity):
    return prospect(seen_by_players(game), legal_plan(seen_by_players(game), Order(activity)))


def a_poor_kingdom(rp):
    """It has 70% to roll a success at Establish Settlement, and 45% at Celebrate Holiday."""
    game = a_kingdom("4.5", players=True, rp=rp).describe("4.5", prepared=True)
    game.kingdom.modifiers += [
        Modifier(ModifierType.STATUS, 7, "Pioneers", ("establish-settlement",)),
        Modifier(ModifierType.STATUS, 2, "Good cheer", ("folklore",)),
    ]
    return game


def test_a_price_that_cannot_be_paid_counts_against_the_chance():
    assert listed_as(a_poor_kingdom(2), "establish-settlement").startswith("Engineering 7% · 1–18 RP, or 0–36 if it")
    assert listed_as(a_poor_kingdom(36), "establish-settlement").startswith("Engineering 70% · ")
    assert listed_as(a_poor_kingdom(0), "celebrate-holiday") == "Folklore 5% · 0–4 RP"
    assert listed_as(a_poor_kingdom(4), "celebrate-holiday") == "Folklore 45% · 0–4 RP"


def test_the_odds_card_counts_the_price_even_when_the_allowance_is_spent():
    game = a_poor_kingdom(2)
    for _ in range(3):
        game.do("harvest-crops")

    card = odds_embed(game.realm, odds_of(game.realm, RULER, SETTLE))

    assert "**6.67% with Engineering** · DC 14 · 1–18 RP, or 0–36 if it fails" in card.description
    assert {field.name: field.value for field in card.fields}["Success: 0%"].startswith("Pay 3d6 RP (0% that")


def test_a_declared_fortune_counts_the_price_too():
    game = a_poor_kingdom(2)
    game.kingdom.turn.tokens.append(Token("supernatural-solution"))
    ((_, plan),) = guide(game.realm, RULER, SETTLE).fortunes
    successes = sum(
        Scenario(game.campaign).play(Perform(plan.order), RULER, d20=[own, magic], d6=die).report.degree
        >= Degree.SUCCESS
        for own, magic, die in product(FACES, FACES, [2, 3, 6])
    )

    assert reckon(game.realm, plan.check).success_chance == pytest.approx(successes / 1200)


@pytest.mark.parametrize(("rp", "skill"), [(99, Skill.ENGINEERING), (2, Skill.INDUSTRY)])
def test_the_skill_that_play_picks_is_the_likeliest_once_the_price_counts(rp, skill):
    """Engineering succeeds more often, but 2 RP can pay only for a critical success."""
    game = a_poor_kingdom(rp)
    game.kingdom.modifiers += [
        Modifier(ModifierType.ROLL_TWICE, 1, "A plan", ("engineering",)),
        Modifier(ModifierType.UNTYPED, -3, "No tools", ("engineering",)),
    ]

    assert odds_of(game.realm, RULER, SETTLE).skills[0].skill is skill
    assert check_of(game.play(Perform(SETTLE), RULER)).skill is skill


def test_the_gain_from_fame_counts_the_price_whose_dice_a_reroll_keeps():
    game, order, successes = a_busy_kingdom(1, rp=6), Order("hold-a-tourney"), 0
    game.kingdom.fame = 1
    alike = faces_by_degree(game, order)
    for first, second, dice in product(alike, alike, product(range(1, 5), repeat=3)):
        trial = Scenario(game.campaign)
        result = trial.play(Perform(order), RULER, d20=first[0], d4=list(dice))
        if result.report.degree < Degree.SUCCESS and offers(result):
            result = trial.amend("Reroll", d20=second[0], d4=[*dice[len(result.replay.dice) - 1 :], 1])
        successes += len(first) * len(second) * (result.report.degree >= Degree.SUCCESS)
    odds = odds_of(game.realm, RULER, order)

    assert chance_with_reroll(game.realm, odds.plan, odds.skills[0]) == pytest.approx(successes / 400 / 64)


@pytest.mark.parametrize(
    ("activity", "rp", "cost"),
    [
        ("supernatural-solution", 12, "0–4 RP, or 2–12 if it fails"),
        ("supernatural-solution", 8, "0–4 RP, or 2–12 if it fails · Ruin if short"),
        ("craft-luxuries", 4, "1–4 RP"),
        ("craft-luxuries", 3, "1–4 RP · Ruin if short"),
        ("purchase-commodities", 8, "4–8 RP"),
        ("purchase-commodities", 7, "4 RP"),
    ],
)
def test_a_list_gives_what_an_activity_may_cost_on_success_or_failure(activity, rp, cost):
    assert listed_as(a_kingdom(players=True, rp=rp), activity).endswith(f"35% · {cost}")


def test_each_commodity_has_its_own_cost_once_it_is_to_be_picked():
    realm = a_kingdom(players=True).realm
    hints = {option.key: option.hint for option in answers(realm, RULER, Order("purchase-commodities"), "choice")}

    assert hints["luxuries"].startswith("Trade 35% · 8 RP")
    assert hints["ore"].startswith("Trade 35% · 4 RP")


def test_a_list_names_the_target_that_its_figures_are_for():
    game = a_kingdom("4.5", players=True).describe("4.4", "road").describe("4.5", terrain="hills")
    game.kingdom.commodities[Commodity.ORE] = 3

    assert listed_as(game, "build-roads") == "Engineering 35% · 2 RP · e.g. 4.5"
    assert listed_as(game, "trade-commodities") == "Industry 35% · e.g. 3 Ore"


def test_no_chance_is_shown_against_a_dangers_secret_level():
    game = a_kingdom(players=True).describe("4.5", hostile=True, danger_level=12)
    realm = seen_by_players(game)

    assert listed_as(game, "clear-hex").startswith("Exploration vs a secret DC")
    card = odds_embed(realm, odds_of(realm, RULER, Order("clear-hex", hex="4.5")))
    assert "The real DC is the GM's secret. These odds are for a foe of the kingdom's level." in card.description


def test_a_feat_that_fixes_a_fee_shows_that_fee():
    game = with_feat("practical-magic", players=True)
    game.play(InventEvent("Wolves", "defense", continuous=True))

    assert "% · 1 RP · " in listed_as(game, "hire-adventurers")


@pytest.mark.parametrize(("chance", "text"), [(0, "0%"), (0.004, "under 1%"), (0.9975, "over 99%"), (1, "100%")])
def test_rounding_never_makes_a_chance_look_certain_or_hopeless(chance, text):
    assert whole_percent(chance) == text


def test_a_waiting_events_odds_follow_the_kingdom():
    game = a_kingdom(players=True)
    game.play(InventEvent("Wolves", "defense"))
    assert game.campaign.decisions[0].prompt.endswith("Defense vs DC 14 · 35%")

    game.do("provide-care", RULER, dice={"d20": 1})
    game.answer("Unrest +1")

    assert game.campaign.decisions[0].prompt.endswith("Defense vs DC 14 · 30%")


def test_an_events_odds_name_a_leader_who_would_roll_differently_and_each_fortune_has_its_own():
    game = a_kingdom(players=True)
    game.kingdom.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, 2, "Acclaim", ("leader:ruler",)))
    game.kingdom.turn.tokens.append(Token("supernatural-solution"))
    game.play(InventEvent("Wolves", "defense"))
    (waiting,) = game.campaign.decisions

    assert waiting.prompt.endswith("35%, or 45% for the Ruler")
    assert options_of(game.realm, waiting)[1].hint == "58%, or 70% for the Ruler"
    assert check_of(game.answer("Resolve", RULER)).bonus == 2
