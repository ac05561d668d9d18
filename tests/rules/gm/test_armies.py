import msgspec
import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.files.campaign_export import export, summary
from rules.files.campaign_validation import mistakes_in
from rules.gm.affairs import EditGroup, RemoveGroup
from rules.gm.armies import EditArmy, RemoveArmy
from rules.gm.hexes import Annex
from rules.gm.map_grid import SetGrid
from rules.model.armies import ArmyProfile
from rules.model.campaign import Campaign
from rules.model.hex_grid import HexGrid
from rules.preparation import for_the_log, part_of
from tests.soak.invariants import check_export
from tests.support.armies import a_host, army_of
from tests.support.kingdoms import CAPITAL, Scenario

CF, F, S, CS = Degree


def with_raiders(**fields):
    game = a_host(5)
    result = game.play(EditArmy("Raiders", **{"hex": "9.9", "enemy": True} | fields))
    return game, result


def test_an_enemy_is_made_in_one_command_and_stays_secret():
    game, result = with_raiders(type="cavalry", level=7, hp=3, condition="weary 1, fortified", tactic="merciless")

    assert summary(game.realm)["armies"]["Raiders"] == {
        "hex": "9.9",
        "type": "cavalry",
        "level": 7,
        "hp": 3,
        "max_hp": 4,
        "ac": 28,
        "enemy": True,
        "conditions": {"weary": 1, "fortified": 1},
        "tactics": ["Overrun", "Merciless"],
    }
    assert not report_for_players(result.report).changes
    assert b"Raiders" not in export(Realm(campaign_for_players(game.campaign)), secrets=False)
    check_export(game.campaign)


def test_the_players_export_has_no_figures_of_an_enemy_that_they_have_only_seen():
    game, _ = with_raiders(level=7, condition="seen")

    found = summary(Realm(campaign_for_players(game.campaign)), secrets=False)["armies"]["Raiders"]

    assert {name for name, value in found.items() if value is not None} == {"hex", "type", "enemy"}


def test_a_specialized_army_takes_its_figures_as_typed():
    game, _ = with_raiders(figures="HP 6, rout 1, ac +1, attack −2, high maneuver, both, darkvision, unique Howl")

    assert army_of(game, "a1").hp == 6
    assert army_of(game, "a1").profile == ArmyProfile(
        hp=6,
        rout_threshold=1,
        high_save="maneuver",
        strikes=("melee", "ranged"),
        offsets={"ac": 1, "attack": -2},
        senses=("darkvision",),
        unique_tactics=("Howl",),
    )


def test_the_gm_gives_and_takes_tactics_gear_and_conditions():
    game = a_host(5)
    game.play(EditArmy("Kobolds", tactic="darkvision, keen eyed", gear="magic armor", condition="lost, shaken 2"))

    game.play(EditArmy("kobolds", tactic="-keen eyed", gear="-magic armor", condition="-lost, shaken 1"))

    army = army_of(game, "a1")
    assert (army.enemy, army.hex, army.tactics, army.gear) == (False, CAPITAL, ["darkvision"], {})
    assert army.conditions == {"shaken": 1}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (EditArmy("Raiders"), "Give an option"),
        (EditArmy("Raiders", hp=4), "already so"),
        (EditArmy("Raiders", hp=9), "4 HP at most"),
        (EditArmy("Raiders", condition="sleepy 2"), "condition"),
        (EditArmy("Raiders", condition="2 weary 2"), "Write it like"),
        (EditArmy("Raiders", figures="speed 3"), "isn't one of an army's figures"),
        (EditArmy("Raiders", figures="hp 0"), "out of range"),
        (EditArmy("Raiders", tactic="ambush"), "is for skirmishers"),
        (EditArmy("Ghosts", enemy=True), "give its hex"),
        (EditArmy("Levy", level=9), "the kingdom's level"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, why):
    assert why in with_raiders()[0].refusal(change)


def test_enemies_are_preparation_and_the_kingdoms_own_armies_are_play():
    game = a_host()
    for action, part in (
        (EditArmy("Raiders", hex="9.9", enemy=True), "preparation"),
        (EditArmy("Levy"), "play"),
        (RemoveArmy("Raiders"), "preparation"),
        (RemoveArmy("Levy"), "play"),
    ):
        assert part_of(action, game.campaign, game.play(action).campaign) == part
    assert not game.campaign.forces.armies


def test_an_enemy_is_prepared_before_the_founding_and_follows_a_new_numbering():
    game = Scenario().describe("1.1..2.2")
    assert "only an enemy" in game.refusal(EditArmy("Levy", hex="1.1"))
    game.play(EditArmy("Raiders", hex="1.1", enemy=True, level=3))

    game.play(SetGrid(HexGrid(numbering="A19")))

    assert army_of(game, "a1").hex == game.campaign.grid.name(1, 1) != "1.1"
    check_export(game.campaign)


def test_removing_a_group_withdraws_its_army_for_hire():
    game = a_host()
    game.play(EditGroup("Elves"))
    game.play(EditArmy("Rangers", hex="8.8", group="Elves"))

    game.play(RemoveGroup("Elves"))

    assert not game.campaign.forces.for_hire


def test_a_new_army_never_takes_a_key_that_is_in_use_or_a_key_for_its_name():
    game, _ = with_raiders()
    game.campaign.forces.made = 0

    game.play(EditArmy("Levy"))

    assert [army.name for army in game.campaign.forces.armies.values()] == ["Raiders", "Levy"]
    assert "code for an army" in game.refusal(EditArmy("a9", hex="9.9"))


def test_the_log_has_an_armys_name_since_a_rewind_may_change_its_key():
    game, _ = with_raiders()

    assert for_the_log(EditArmy("a1", hp=2), game.campaign, game.campaign) == EditArmy("Raiders", hp=2)


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("hex", "99.99", "a hex on its map"),
        ("tactics", ["phalanx"], "a tactic in its rules"),
        ("gear", {"armor": {"gear": "healing-potions"}}, "armor gear"),
        ("garrison", {"place": "fort", "fortification": "moat"}, "a fortification"),
        ("key", "a7", "can't be the key"),
    ],
)
def test_an_imported_army_must_name_what_exists(field, value, why):
    game, _ = with_raiders()
    campaign = msgspec.to_builtins(game.campaign)
    campaign["forces"]["armies"]["a1"][field] = value

    assert why in " ".join(mistakes_in(msgspec.convert(campaign, Campaign)))


def test_a_slip_in_an_armys_name_asks_before_it_gives_the_kingdom_a_new_one():
    game, _ = with_raiders()
    with pytest.raises(NeedsConfirmation, match="To change Raiders, give its whole name"):
        game.play(EditArmy("Raider", hp=2), confirm=False)

    for plainly_new in (EditArmy("Levy"), EditArmy("Raider", hex="9.9", enemy=True), EditArmy("Levy 2")):
        game.play(plainly_new, confirm=False)
    assert len(game.campaign.forces.armies) == 4


def test_an_army_of_a_new_type_stays_unhurt_and_loses_what_that_type_cannot_have():
    game, _ = with_raiders(tactic="merciless, keen eyed", gear="magic armor, healing potions, healing potions")

    game.play(EditArmy("Raiders", type="siege"))

    army = army_of(game, "a1")
    assert (army.hp, army.tactics, army.gear, army.potions) == (6, ["keen-eyed"], {}, 0)


def test_annexing_a_realm_tells_the_gm_of_its_armies_that_are_still_enemies():
    game = a_host()
    game.play(EditGroup("Northmark", hexes="4.5"))
    game.play(EditArmy("Raiders", hex="9.9", enemy=True, group="Northmark"))

    report = game.play(Annex("Northmark")).report

    assert [change.what for change in report.changes if change.secret] == ["Still enemies: Raiders"]
