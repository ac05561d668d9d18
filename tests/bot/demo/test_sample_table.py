"""The sample table, and what its welcome message promises."""

import pytest
import simcord

from bot.demo.sample_table import LUCKY_D20, DemoDice, empty_table, sample_table
from bot.table import Caller
from rules.base.terms import SettlementType, Terrain
from rules.model.hexes import FeatureKind
from tests.support.discord_table import is_refusal, labels_of, text_of


@pytest.fixture(autouse=True)
def _nothing_is_refused(monkeypatch):
    slash = simcord.MemberActor.slash

    async def checked(member, channel, command, /, **options):
        result = await slash(member, channel, command, **options)
        assert not is_refusal(result), f"/{command} {options}: {text_of(result)}"
        return result

    monkeypatch.setattr(simcord.MemberActor, "slash", checked)


async def test_the_sample_has_every_terrain_and_feature_and_a_town_for_its_capital(tmp_path):
    async with sample_table(tmp_path / "demo.db") as table:
        realm = (await table.env.bot.games.tables.find(Caller(table.gm.guild.id, "The tests"))).for_players

    assert {terrain for tile in realm.hexes.values() for terrain in tile.terrains} == set(Terrain)
    assert {feature.kind for tile in realm.hexes.values() for feature in tile.features} == set(FeatureKind)
    assert realm.settlements["4.19"].type is SettlementType.TOWN
    assert not realm.campaign.decisions


async def test_a_newcomer_can_follow_the_welcome(tmp_path):
    async with sample_table(tmp_path / "demo.db") as table:
        newcomer, channel = table.players[0], table.channel
        assert channel.last_message.content.startswith("**Welcome")

        assert "Old Oak is a landmark (1d4" in text_of(await newcomer.slash(channel, "claimhex", hex="4.20"))
        await newcomer.slash(channel, "kingdom show")
        await newcomer.slash(channel, "settlement show", settlement="Alderford")
        await newcomer.slash(channel, "map")
        assert "Secondary territory: 4.17" in text_of(await table.gm.slash(channel, "gm lose", hexes="4.18"))
        assert "Undone" in text_of(await table.gm.slash(channel, "gm undo"))


async def test_the_siege_has_its_odds_and_its_walls(tmp_path):
    async with sample_table(tmp_path / "demo.db") as table:
        assert "to win" in text_of(await table.players[0].slash(table.channel, "army attack", army="First Foot"))
        await table.gm.slash(table.channel, "gm battle", hex="5.22")
        assert "Wooden Wall" in text_of(table.channel.last_message)


def test_only_the_first_d20_of_play_is_lucky():
    dice = DemoDice()
    assert dice(20) == 11
    dice.setting_up = False

    assert dice(20) in LUCKY_D20
    assert {dice(20) for _ in range(2000)} == set(range(1, 21))


async def test_the_ruler_can_win_the_freehold_by_pledge_of_fealty(tmp_path):
    async with sample_table(tmp_path / "demo.db") as table:
        ruler = table.players[0]
        await ruler.slash(table.channel, "activity", name="Pledge of Fealty", group="Reedwick")
        realm = (await table.env.bot.games.tables.find(Caller(ruler.guild.id, "The tests"))).for_players

    assert not realm.settlements["5.19"].freehold
    assert realm.holds("5.19")


async def test_the_empty_table_opens_as_its_gm_on_the_bots_welcome(tmp_path):
    async with empty_table(tmp_path / "demo.db") as table:
        assert [labels_of(message) for message in table.channel.history()] == [["Set up"]]
        assert table.viewers[0] is table.gm
