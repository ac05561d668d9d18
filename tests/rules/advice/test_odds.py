from collections import Counter
from itertools import product

import pytest

from rules.advice.odds import chance_with_reroll, odds_of
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Rank, Skill
from rules.checks.roll import checks_in
from rules.embeds.odds import odds_embed
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.orders.legal_options import open_plans
from rules.orders.perform import Perform
from rules.orders.price_chances import chance_to_pay
from tests.benchmarks.kingdoms import large_kingdom
from tests.support.kingdoms import GM, RULER, STRANGER, Scenario, a_kingdom

FACES = range(1, 21)
CLAIM = Order("claim-hex", hex="4.5")


def counted_chances(game, order, throws, by=RULER):
    played = (Scenario(game.campaign).play(Perform(order), by, d20=list(dice)) for dice in throws)
    degrees = Counter(checks_in(result.report)[0].degree for result in played)
    return pytest.approx([degrees[degree] / degrees.total() for degree in Degree])


def secondary_and_restless():
    game = a_kingdom("4.5, 4.7", players=True, unrest=7, ranks={Skill.MAGIC: Rank.TRAINED}, level=3)
    return game.describe("4.5, 5.4", "river", terrain="forest")


def in_anarchy():
    return a_kingdom(players=True, unrest=20)


@pytest.mark.parametrize("make", [secondary_and_restless, in_anarchy, large_kingdom])
def test_the_odds_of_every_open_activity_and_skill_equal_the_count_over_all_twenty_faces(make):
    game, compared = make(), 0
    for plan in open_plans(game.realm, RULER):
        for reckoning in odds_of(game.realm, RULER, plan.order).skills[:3]:
            order = plan.order.filled("skill", reckoning.skill)
            assert list(reckoning.rolled_chances) == counted_chances(game, order, zip(FACES)), order
            compared += 1
    assert compared >= 3


def test_the_odds_of_rolling_twice_equal_the_count_over_every_pair_of_faces():
    game = a_kingdom(players=True)
    game.kingdom.modifiers.append(Modifier(ModifierType.ROLL_TWICE, 1, "An omen"))
    plan, (best, *_), _ = odds_of(game.realm, RULER, CLAIM)

    assert list(best.chances) == counted_chances(game, CLAIM, product(FACES, FACES))
    assert chance_with_reroll(game.realm, plan, best) is None


def test_the_gain_from_fame_equals_the_count_over_every_roll_and_reroll():
    game, successes = a_kingdom(players=True, fame=1), 0
    for first, second in product(FACES, FACES):
        trial = Scenario(game.campaign)
        if trial.play(Perform(CLAIM), RULER, d20=first).report.degree < Degree.SUCCESS:
            trial.amend("Reroll", d20=second)
        successes += "4.5" in trial.kingdom.claimed

    odds = odds_of(game.realm, RULER, CLAIM)
    assert chance_with_reroll(game.realm, odds.plan, odds.skills[0]) == pytest.approx(successes / 400)


@pytest.mark.parametrize(
    ("price", "chance"), [("3d6", 0.5), ("1d6", 1), ("2rd", 1), ("1d20+5", 0.25), (11, 0), ("2n", 1)]
)
def test_the_chance_of_paying_a_rolled_price_is_exact(price, chance):
    game = a_kingdom(players=True, rp=11)
    game.house_rules(f"[activities.claim-hex]\nprice = {{ success = {price!r} }}")
    plan = odds_of(game.realm, RULER, CLAIM).plan
    assert chance_to_pay(game.realm, plan, Degree.SUCCESS) == pytest.approx(chance)


def test_the_card_gives_each_skill_its_degrees_and_modifiers_with_the_cost_and_the_results():
    game = a_kingdom(players=True, unrest=1, fame=1, ranks={Skill.MAGIC: Rank.TRAINED})
    card = odds_embed(game.realm, odds_of(game.realm, RULER, CLAIM))
    fields = {field.name: field.value for field in card.fields}

    assert "**45% with Magic** · DC 14 · 1 RP" in card.description
    assert ["Magic", "5", "40", "45", "10"] in [line.split() for line in card.description.splitlines()]
    assert "makes it **69.75%**" in card.description
    assert fields["Success: 40%"] == "The hex joins the kingdom."
    assert "**Magic +2**\n> +3 trained" in fields["Modifiers"]
    assert "**Each includes**\n> −1 Unrest 1 (status)" in fields["Modifiers"]


def test_what_cannot_be_done_now_has_odds_and_says_what_stops_it():
    spent, poor = a_kingdom(players=True), a_kingdom(players=True, rp=0)
    spent.do("claim-hex", hex="4.3")

    for game, actor, cause in [
        (spent, RULER, "has used"),
        (poor, RULER, "short"),
        (poor, STRANGER, "Only the players"),
    ]:
        odds = odds_of(game.realm, actor, CLAIM)
        assert cause in odds.obstacle
        assert odds.skills[0].success_chance == pytest.approx(0.35)


def test_what_could_never_be_done_is_refused():
    with pytest.raises(Refusal, match="isn't adjacent"):
        odds_of(a_kingdom().realm, GM, Order("claim-hex", hex="9.9"))
