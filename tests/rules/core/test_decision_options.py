"""Every option of every kind of decision says what it is."""

import re

import pytest

from rules.base.terms import Rank, Role, Side, Skill, Terrain
from rules.battles.gm_actions import StartBattle
from rules.core.decisions import MOST_BUTTONS, QUESTIONS, options_of
from rules.council.petitions import Petition
from rules.embeds.markdown import bold, plain
from rules.embeds.result import prompt_lines
from rules.gm.checks import CallForCheck
from rules.gm.events import StartEvent
from rules.gm.hexes import LoseLand
from rules.gm.stats import SetStat
from rules.leaders.absence import MissDowntime
from rules.model import scenes as about
from rules.model.battles import Setup
from rules.model.decisions import Decision
from rules.model.effects import Branch, Choose, Gain, Pay
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.model.scenes import Scene
from rules.model.settlements import Condition
from tests.support.armies import an_army, an_enemy
from tests.support.events import ELMFORD, FARM, an_eventful_kingdom, build
from tests.support.kingdoms import CAPITAL, RULER

# These need no figure beside them: they do nothing, hold their own, or do what the prompt has just described.
SELF_EVIDENT = re.compile(
    r"Decline.*|Done|Don't roll|Not this turn|Keep these|Walk away|Let it pass|Leave it (empty|in the hex)"
    r"|No bridge|North|East|South|West|Resolve|Agree, and roll|Hold none back|(Pay|Take|Keep) \d.*"
    r"|\w+ \+2, \w+ unchanged"
)


def a_busy_kingdom():
    game = an_eventful_kingdom(players=True, fame=1, ranks=dict.fromkeys((Skill.WARFARE, Skill.ARTS), Rank.TRAINED))
    game.kingdom.progress.feats = [TakenFeat("crush-dissent"), TakenFeat("kingdom-assurance", "arts")]
    game.describe(ELMFORD, "river, bridge, ruins:shrine", water_borders=1)
    game.describe("4.7", "mine, resource:ore", "hills")
    return build(game, CAPITAL, D3="library")


def open_one(kind, *, after=None, amount=1, effect=None, role=None, lasting=False, **scene):
    def stage(game):
        if after:
            after(game)
        decision = Decision(
            kind, "Which?", Scene("A cause", **scene), role=role, amount=amount, effect=effect, lasting=lasting
        )
        game.campaign.decisions.append(decision)

    return kind, stage


def playing(action, *by):
    return lambda game: game.play(action, *by)


def with_water(game):
    game.campaign.settlements[ELMFORD].grids[0].water = [Side.NORTH]


def with_a_forts_refuge(game):
    game.campaign.hexes[ELMFORD] = Hex((Terrain.PLAINS,), (Feature(FeatureKind.REFUGE, of_fort=True),))


def with_warden(**fields):
    def change(game):
        for name, value in fields.items():
            setattr(game.kingdom.leaders[Role.WARDEN], name, value)

    return change


def with_a_disgrace(game):
    game.kingdom.events.disgraced["seat:2"] = 3


def with_a_new_feat(key):
    return lambda game: game.kingdom.progress.feats.append(TakenFeat(key))


def with_a_specialty_to_pick(game):
    game.house_rules("leadership.own_bonuses = true\nvariants.specialty_feats = true")
    with_a_new_feat("diverse-leadership")(game)
    with_warden(bonus=2)(game)


def after_a_battle(**setup):
    def stage(game):
        an_army(game)
        an_enemy(game, conditions={"shaken": 4})
        game.play(StartBattle(CAPITAL, Setup(**setup)))

    return stage


def besieged(game):
    game.play(StartEvent("inquisition"))
    (running,) = game.kingdom.events.running
    game.campaign.decisions.append(Decision("defend-structure", "Defend it?", Scene("A mob", event=running.id)))


SHRINE = {"hexes": (ELMFORD,), "about": about.FreeStructure("shrine", Condition.RUINED)}
STAGES = [
    open_one("absorbed-as", hexes=(CAPITAL,), about=about.Absorption(("mill", "stockyard"), Condition.WORKING)),
    open_one("absorbed-into", **SHRINE),
    open_one("starting-tactic", after=an_army, armies=("a1",)),
    open_one(
        "replaced-tactic",
        after=lambda game: an_army(game, tactics=["keen-eyed"]),
        armies=("a1",),
        about=about.OfEntry("darkvision"),
    ),
    open_one("shaken-enemy", after=an_enemy, hexes=(CAPITAL,)),
    open_one("agreement-price", group="g1", amount=4),
    ("approval", playing(Petition(Order("harvest-crops")), RULER)),
    ("battle-champion", after_a_battle(champion="awaited")),
    ("battle-check", after_a_battle()),
    open_one("battle-strain", after=an_army, armies=("a1",)),
    open_one("booming-structure", hexes=(CAPITAL,)),
    ("called-check", playing(CallForCheck("arts"))),
    open_one("choose", effect=Choose((Branch("Pay up", (Pay(2),)), Branch("Refuse", (Gain("unrest"),))))),
    ("consent", lambda game: game.do("new-leadership", RULER, choice="warden", name="Kesh")),
    ("defend-structure", besieged),
    open_one("dig-again", hexes=(FARM,), about=about.SecondDig("archaeological-find", after_turn=0)),
    ("downtime", playing(MissDowntime("warden"))),
    open_one("event-to-end", after=playing(StartEvent("squatters")), about=about.OfEntry("lawless")),
    *(
        open_one("feat-pick", after=with_a_new_feat(key), about=about.OfEntry(key), lasting=True)
        for key in ("civil-service", "kingdom-assurance", "muddle-through", "skill-training")
    ),
    *(
        open_one(kind, after=lambda game: game.describe("8.8", secret="landmark"), about=about.OfHex("8.8"))
        for kind in ("feature-found", "feature-glimpsed")
    ),
    open_one("first-bridge", after=with_water, hexes=(ELMFORD,)),
    open_one("for-the-gm"),
    open_one("foreseen-event", about=about.Foreseen(("discovery", "plague"))),
    open_one("fort-structure", after=with_a_forts_refuge, hexes=(ELMFORD,)),
    open_one("gift-site", hexes=(CAPITAL,), about=about.FreeStructure("shrine", Condition.WORKING)),
    open_one("heal-survivor", after=lambda game: an_army(game, hp=1), armies=("a1",)),
    open_one("hex-lost-to-unrest"),
    open_one("invest"),
    *(("level-choice", playing(SetStat("level", level))) for level in (2, 5)),
    open_one("liquidate", effect=Gain("any-ruin")),
    ("new-capital", playing(LoseLand(CAPITAL))),
    open_one("new-attempt", after=with_warden(rejected=True), about=about.OfRole(Role.WARDEN)),
    open_one("plague-to-tend", after=playing(StartEvent("plague"))),
    open_one("present"),
    open_one("probation", after=with_warden(probation_since=0), role=Role.WARDEN),
    open_one("replace-disgraced", after=with_a_disgrace, about=about.OfRole(Role.WARDEN)),
    *(
        ("resolve-event", playing(StartEvent(key)))
        for key in ("festive-invitation", "wealthy-immigrant", "building-demand", "diplomatic-overture")
    ),
    open_one("rubble", hexes=(CAPITAL,), about=about.Mode("built")),
    open_one(
        "scout-again",
        after=lambda game: game.house_rules("variants.reconnoiter_hex = true"),
        activity="reconnoiter-hex",
        about=about.OfHex("9.9"),
    ),
    open_one("second-farm", hexes=(CAPITAL,), after=lambda game: game.hold("4.3")),
    open_one("second-road", hexes=(FARM,), after=lambda game: game.hold("3.6")),
    open_one("setback", about=about.Setback(None, "A cause", 1, piece=False)),
    open_one("site-to-lose"),
    open_one("specialty", after=with_a_specialty_to_pick, about=about.OfRole(Role.WARDEN)),
    open_one("struck-settlement"),
    open_one("take-in", **SHRINE),
    open_one("unpaid-consumption", amount=2),
    open_one("water-borders", hexes=(ELMFORD,)),
    open_one("which-track", effect=Gain("any-ruin")),
    open_one("which-track", effect=Gain("any-commodity", split=True), amount=3),
    open_one("whole-ruin", effect=Gain("every-ruin")),
]


def staged(kind, stage):
    game = a_busy_kingdom()
    stage(game)
    return game, next(decision for decision in game.campaign.decisions if decision.kind == kind)


def test_every_kind_of_decision_is_staged_here():
    assert {kind for kind, _ in STAGES} == set(QUESTIONS)


@pytest.mark.parametrize(("kind", "stage"), STAGES, ids=[kind for kind, _ in STAGES])
def test_each_option_says_what_it_is(kind, stage):
    game, decision = staged(kind, stage)

    options = options_of(game.realm, decision)

    assert options
    assert [option.label for option in options if not (option.hint or SELF_EVIDENT.fullmatch(option.label))] == []


@pytest.mark.parametrize(("kind", "stage"), STAGES, ids=[kind for kind, _ in STAGES])
def test_what_a_button_has_no_room_for_is_written_under_its_prompt(kind, stage):
    game, decision = staged(kind, stage)
    options = options_of(game.realm, decision)

    _, *lines = prompt_lines(game.realm, [decision])

    on_buttons = options if len(options) <= MOST_BUTTONS else []
    assert lines == [f"> {bold(label)}: {plain(hint)}" for _, label, hint in on_buttons if hint]


def offered(kind, index=0):
    game, decision = staged(*[entry for entry in STAGES if entry[0] == kind][index])
    return {option.label: option.hint for option in options_of(game.realm, decision)}


def test_a_site_to_lose_is_named_with_its_yield_the_least_first():
    assert list(offered("site-to-lose").items()) == [
        ("Farmland in 4.6", "1 Food each Upkeep"),
        ("Mine in 4.7", "2 Ore each Upkeep, doubled by the Resource"),
    ]


def test_a_hex_to_lose_says_what_would_go_with_it():
    assert offered("hex-lost-to-unrest")["4.5 · Elmford"].startswith("loses the village · cuts off 4 hexes · plains")


def test_an_even_spread_gives_each_share():
    assert offered("which-track", 1)["Spread evenly"] == "Food 1, Lumber 1, Luxuries 1"
