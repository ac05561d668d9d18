import pytest

from rules.advancement.feats import qualifies
from rules.base.terms import Ability, Rank, Role, Skill
from rules.embeds.topics import topic_pages
from rules.founding.ballots import steps_of
from rules.founding.draft import BeginDraft, PickForDraft, open_blueprint
from rules.founding.new_kingdom import FoundFromDraft, FoundQuickly
from tests.support.checks import bonus, ranks, with_feat
from tests.support.house_rules import under
from tests.support.kingdoms import RULER, Scenario, a_kingdom
from tests.support.land import page_text
from tests.support.variants import switched_on


def a_draft(terrain="plains", features="", game=None, **picks):
    game = (game or under("vk", Scenario())).describe("4.4", features, terrain)
    game.play(BeginDraft("Greenmarch", "4.4", "Oakhold"))
    for choice, picked in picks.items():
        game.play(PickForDraft(choice.replace("_", "-"), tuple(picked.split())))
    return game


@pytest.mark.parametrize(
    ("charter", "heartland", "terrain", "features", "fixed", "free"),
    [
        ("conquest", "hill-or-plain", "plains", "", "warfare agriculture", 2),
        ("expansion", "forest-or-swamp", "forest", "", "exploration wilderness", 2),
        ("exploration", "lake-or-river", "plains", "river", "wilderness boating", 2),
        ("grant", "mountain-or-ruins", "mountains", "", "industry defense", 2),
        ("open", "hill-or-plain", "plains", "", "agriculture", 3),
    ],
)
def test_the_charter_and_the_heartland_each_train_a_fixed_skill_and_a_free_one(
    charter, heartland, terrain, features, fixed, free
):
    game = a_draft(terrain, features, charter=charter, heartland=heartland, government="thaumocracy")
    blueprint = open_blueprint(game.realm)

    assert blueprint.skills[: -4 - free] == ["folklore", "magic", *fixed.split()]
    assert (blueprint.choices["origin-skills"].takes, len(set(blueprint.skills))) == (free, 10)


def test_a_fixed_skill_that_is_trained_already_becomes_a_free_pick():
    game = a_draft("forest", charter="exploration", government="yeomanry", origin_skills="arts magic trade warfare")
    blueprint = open_blueprint(game.realm)
    assert steps_of(blueprint)[-3:-1] == ["origin-skills", "skills"]
    assert "arts" not in [option.key for option in blueprint.choices["skills"].options]

    game.play(FoundFromDraft())

    assert list(game.kingdom.ranks)[:6] == ["agriculture", "wilderness", "arts", "magic", "trade", "warfare"]
    assert list(game.kingdom.ranks.values()) == [Rank.TRAINED] * 10


@pytest.mark.parametrize(("preset", "skills", "boosts"), [("published", 6, 7), ("vk", 10, 8)])
def test_a_quick_founding_has_more_skills_and_a_third_free_boost(preset, skills, boosts):
    game = under(preset, Scenario()).describe("4.4")
    game.play(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
    assert (len(game.kingdom.ranks), sum(game.kingdom.scores.values())) == (skills, 40 + 2 * boosts)


@pytest.mark.parametrize(("level", "expected"), [(1, 2), (2, 3), (5, 4), (6, 5), (7, 9)])
def test_an_untrained_skill_adds_half_the_level_and_then_all_of_it(level, expected):
    game = under("vk", a_kingdom(level=level))
    game.kingdom.scores[Ability.ECONOMY] = 14
    assert bonus(game, "trade") == expected


def test_an_improvised_skill_is_still_untrained():
    game = under("vk", a_kingdom(level=7, players=True))
    assert "trained in Arts" in game.refuses("create-a-masterpiece", RULER)


@pytest.mark.parametrize(("magic", "expected"), [("trained", 12), ("expert", 13), ("master", 14), ("legendary", 14)])
def test_practical_magic_adds_to_engineering_by_the_rank_in_magic(magic, expected):
    sheet = {"level": 7, "invested": [Role.WARDEN], "ranks": ranks(engineering="trained", magic=magic)}
    game = under("vk", with_feat("practical-magic", **sheet))
    game.kingdom.scores[Ability.STABILITY] = 14
    assert bonus(game, "engineering") == expected


def test_practical_magic_no_longer_replaces_engineering_and_keeps_its_other_benefits():
    game = under("vk", with_feat("practical-magic", ranks=ranks(magic="trained")))

    assert "uses Engineering, not Magic" in game.refuses("build-roads", hex="4.4", skill="magic")
    assert (bonus(game, "magic"), game.realm.rules.feats["practical-magic"].costs) == (4, {"hire-adventurers": 1})
    assert "on Engineering checks, with master Magic" in page_text(topic_pages(game.realm, "Practical Magic"))


def test_the_governments_feats_are_level_7_and_keep_their_prerequisites():
    trained, untrained = (
        switched_on(a_kingdom(ranks=held), "late_government_feats").realm
        for held in (dict.fromkeys(Skill, Rank.TRAINED), {})
    )
    feats = [trained.rules.feats[government.feat] for government in trained.rules.governments.values()]

    found = [(qualifies(trained, it, 6), qualifies(trained, it, 7), qualifies(untrained, it, 7)) for it in feats]
    assert found == [(False, True, False)] * 6


def test_a_government_still_grants_its_late_feat_whose_bonus_to_fortify_is_status():
    game = a_draft(game=switched_on(Scenario(), "late_government_feats"), government="feudalism")
    game.play(FoundFromDraft())

    assert [taken.feat for taken in game.kingdom.progress.feats] == ["fortified-fiefs"]
    assert bonus(game, "defense", "fortify-hex") - bonus(game, "defense") == 1  # it outdoes the invested role's +1
