import pytest

from rules.advice.steward import Steward
from rules.advice.steward_report import account_of_skip, account_of_turn
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Role, Skill, Step
from rules.checks.roll import checks_in
from rules.core.game import Context
from rules.council.approval import Approval
from rules.gm.hexes import LoseLand
from rules.model.turn import Phase
from rules.turn.mark_done import MarkDone
from tests.benchmarks.kingdoms import large_kingdom, young_kingdom
from tests.support.kingdoms import CAPITAL, GM, RULER, STRANGER, WARDEN, a_kingdom, fixed_dice, seeded_dice


def restless():
    return a_kingdom(players=True, unrest=8, ranks=dict.fromkeys(Skill, Rank.TRAINED))


def steward_of(game, actor=GM, roll=None, **options):
    return Steward(game.campaign, roll or fixed_dice(d20=15), Context(actor, game.next_decision), **options)


def handed_over(game, actor, **options):
    steward = steward_of(game, actor, **options)
    list(steward.finish_turn())
    return steward


def attempts(steward):
    return steward.campaign.kingdom.turn.attempts


def test_a_leaders_steward_leaves_the_shared_activities_to_those_who_are_not_done():
    game = restless()
    steward = handed_over(game, RULER)

    assert [(past.step, past.leader) for past in attempts(steward)] == [(Step.LEADERSHIP, Role.RULER)] * 2
    assert steward.campaign.kingdom.turn.done == [Role.RULER]
    assert "left for Warden" in account_of_turn(game.campaign, steward).footer


def test_the_last_leaders_steward_takes_the_shared_activities_too_and_does_not_end_the_turn():
    game = restless()
    game.play(MarkDone(), WARDEN)
    steward = handed_over(game, RULER)
    report = account_of_turn(game.campaign, steward)

    assert "claim-hex" in {past.activity for past in attempts(steward)}
    assert steward.campaign.kingdom.turn.phase is Phase.ACTIVITIES
    assert [follow_up.label for follow_up in report.follow_ups] == ["End the turn"]
    why, cost, roll, size, *_ = (change for change in report.changes if "Claim Hex: " in change.section)
    assert why.what == "Why, for Ruler's character (Ruler)"
    assert why.why == "The kingdom grows to Size 2. The hex could yield Food, which is scarce."
    assert (cost.why, roll.check.die) == ("the cost of Claim Hex", 15)
    assert size.text == "Size 1 → 2: 4.5 claimed"


def test_the_gms_steward_plays_for_every_leader_who_is_not_done():
    game = restless()
    assert {past.leader for past in attempts(handed_over(game, GM))} == {Role.RULER, Role.WARDEN}
    game.play(MarkDone(), RULER)
    assert {past.leader for past in attempts(handed_over(game, GM))} == {Role.WARDEN}


def test_it_leaves_alone_what_needs_the_gms_approval():
    game = restless()
    game.play(MarkDone(), WARDEN)

    assert Step.REGION not in {past.step for past in attempts(handed_over(game, RULER, approval=Approval({"region"})))}
    assert Step.REGION in {past.step for past in attempts(handed_over(game, GM, approval=Approval({"region"})))}


def test_it_spends_fame_on_a_failed_claim():
    game = a_kingdom(fame=1)
    game.kingdom.commodities["food"] = 4
    steward = handed_over(game, GM, roll=fixed_dice(d20=[5, 15]))

    assert len(steward.campaign.kingdom.claimed) == 2
    assert "rerolled from 5: Fame" in checks_in(account_of_turn(game.campaign, steward))[0].remarks


def test_it_knows_no_secret():
    plain, hidden = (
        restless(),
        restless().describe("3.4", secret="landmark").describe("5.4", "landmark", explored=False),
    )
    del plain.campaign.hexes["5.4"]
    assert attempts(handed_over(plain, GM))[0] == attempts(handed_over(hidden, GM))[0]


def test_a_stranger_has_no_steward_and_a_player_no_time_skip():
    with pytest.raises(Refusal, match="Only the players"):
        handed_over(restless(), STRANGER)
    with pytest.raises(Refusal, match="Only the GM"):
        list(steward_of(restless(), RULER).skip_turns(1))


@pytest.mark.parametrize(("make", "turns"), [(young_kingdom, 6), (large_kingdom, 1)])
def test_a_time_skip_plays_whole_turns_and_opens_the_next(make, turns):
    game = make(7)
    first = game.realm.turn + (game.kingdom.turn.phase is Phase.OVER)
    steward = steward_of(game, roll=seeded_dice(7))
    progress = list(steward.skip_turns(turns))
    kingdom, report = steward.campaign.kingdom, account_of_skip(game.campaign, steward)

    assert (kingdom.turn.number, kingdom.turn.phase, kingdom.turn.attempts) == (first + turns, Phase.ACTIVITIES, [])
    assert progress == sorted(progress)
    assert set(progress) == set(range(turns + 1))
    assert report.title.startswith(f"{turns} turn")
    assert f"XP {game.kingdom.xp} → {kingdom.xp}" in report.changes[0].what


@pytest.mark.parametrize("preset", ["published", "vk"])
def test_it_governs_under_the_other_presets(preset):
    game = young_kingdom(3).house_rules(f'preset = "{preset}"')
    steward = steward_of(game, roll=seeded_dice(3))
    list(steward.skip_turns(5))
    assert len(steward.campaign.kingdom.claimed) >= 4


def test_a_time_skip_saves_a_landless_kingdom_if_it_can_and_never_ends_the_turn_that_would_destroy_it():
    game = a_kingdom(rp=60)
    game.play(LoseLand(CAPITAL))
    lucky, luckless = steward_of(game, roll=fixed_dice(d20=19)), steward_of(game, roll=fixed_dice(d20=2))
    for steward in (lucky, luckless):
        list(steward.skip_turns(3))

    assert (lucky.realm.turn, lucky.campaign.kingdom.deadline) == (4, None)
    assert (luckless.realm.turn, luckless.campaign.kingdom.destroyed) == (2, False)
    assert "be destroyed" in account_of_skip(game.campaign, luckless).warning


@pytest.mark.parametrize("turns", [1, 2])
def test_a_time_skip_makes_a_levels_choices_and_the_pick_that_its_feat_asks_for(turns):
    game = a_kingdom(xp=1000, ranks=dict.fromkeys(Skill, Rank.TRAINED))
    steward = steward_of(game.house_rules('advancement.recommended_feats = ["kingdom-assurance"]'))

    list(steward.skip_turns(turns))

    (feat,) = steward.campaign.kingdom.progress.feats
    assert (feat.feat, feat.choice in list(Skill)) == ("kingdom-assurance", True)
    assert not any(decision.lasting for decision in steward.campaign.decisions)


def test_a_spare_leadership_activity_helps_another_leaders_claim():
    game = a_kingdom(players=True, level=3, rp=3, ranks={Skill.EXPLORATION: Rank.EXPERT})
    game.kingdom.commodities["food"] = 4
    steward = handed_over(game, GM, roll=fixed_dice(d20=15))
    taken = [past.activity for past in attempts(steward)]
    claim = next(move.report for move in steward.moves if move.report.title.startswith("Claim Hex"))

    assert taken[taken.index("claim-hex") - 1] == "focused-attention"
    assert "Focused Attention" in [modifier.source for modifier in checks_in(claim)[0].modifiers]


def test_it_never_recruits_or_commands_an_army():
    game = a_kingdom(players=True, rp=200, level=5, ranks=dict.fromkeys(Skill, Rank.EXPERT))
    taken = attempts(handed_over(game, GM, roll=fixed_dice(d20=20)))
    assert len(taken) > 4
    assert not [past for past in taken if past.step is Step.ARMY or past.activity == "recruit-army"]


def test_over_a_long_skip_it_builds_a_varied_capital_and_keeps_the_peace():
    game = young_kingdom(5).house_rules('settings.pace = "brisk"')
    steward = steward_of(game, roll=seeded_dice(5))
    list(steward.skip_turns(24))
    realm = steward.realm
    built = [building.structure for building in realm.settlements[realm.kingdom.capital].buildings]

    assert (realm.turn, steward.stopped_by) == (25, "")
    assert len(set(built)) >= 8
    assert built.count("tenement") + built.count("dump") <= 1
