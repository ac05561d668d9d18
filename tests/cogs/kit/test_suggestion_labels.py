"""Discord's client sends a suggestion's label in place of its value after a paste, an edit or a change of channel."""

import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from rules.base.terms import Role
from rules.gm.affairs import EditGroup
from rules.gm.allowances_and_lockouts import LockOut
from rules.gm.calendar import SetDeadline
from rules.gm.events import InventEvent
from rules.gm.modifiers import ImposeModifier
from rules.gm.settlement_placement import PlaceStructure
from rules.gm.unique_features import InventFeature
from rules.leaders.assignment import AssignLeader
from rules.model.calendar import Deadline
from rules.model.campaign import new_campaign
from rules.orders.order import asks_of
from tests.benchmarks.completions import slash_commands
from tests.benchmarks.kingdoms import PLAYERS, large_kingdom
from tests.benchmarks.sitting import NotPossible, Sitting
from tests.support.armies import an_army, an_enemy
from tests.support.discord_table import is_refusal, text_of
from tests.support.options import filled_in, member_for, needs_of

LONG_REASON = "A harvest the like of which nobody alive, however old, had seen in the Greenbelt"


def awkward_kingdom():
    """Its names hold the separator, commas and hexes' numbers, begin one another, and make labels too long."""
    game = large_kingdom()
    capital, second, *_, freehold = game.campaign.settlements.values()
    capital.name, second.name, freehold.name = "Oak · Hold, by 3.4", "Oak", "Far · water"
    capital.grids[0].walls["north"] = "wooden-wall"
    game.play(AssignLeader("ruler", "Warden · of Oak", PLAYERS[Role.RULER]))
    game.play(AssignLeader("warden", "Ruler", PLAYERS[Role.WARDEN]))
    game.play(EditGroup("Far", relations=True))
    game.play(InventEvent("Wolves · and worse than wolves, at all the gates", "defense", continuous=True))
    game.play(InventFeature(capital.hex, "Well · of 5.5"))
    game.play(PlaceStructure(capital.hex, "menagerie", force=True))
    game.play(
        SetDeadline(Deadline("The bridge · and the long road to it from Oak, by the mill, with all its tolls", 99))
    )
    game.play(LockOut("go-fishing"))
    for turns in (1, 2):
        game.play(ImposeModifier(1, "agriculture", turns=turns, why=LONG_REASON))
    an_army(game, "Foot · of Oak, 3.4", hex=capital.hex, hp=2, gear=["additional-weapon"])
    an_army(game, "Foot", hex=capital.hex)
    an_enemy(game, "Foot · soldiers", hex=capital.hex)
    game.campaign.forces.spoils_level = 20
    game.campaign.decisions.clear()
    return game


class Trial(Sitting):
    async def prepare(self, command):
        unfounded = replace(new_campaign(), hexes=self.game.campaign.hexes)
        self.forget_traffic()
        await self.reset(unfounded if command == "kingdom found" else None)
        if command == "gm edit degree":
            await self.table.run("activity", self.table.ruler, name="celebrate-holiday")
        if command == "leader bonus":
            await self.table.click(await self.table.run("gm rules", setting="own_bonuses", value="on"), "Apply")
        if command in ("battle act", "gm battle"):
            await self.table.run("gm set", stat="party-level", value=20)
            await self.table.run("gm battle", hex=self.capital, command=True)

    async def outcome(self, command, options):
        await self.prepare(command)
        result = await self.table.attempt(command, member_for(self.table, command), **options)
        saved = await self.table.saved()
        return is_refusal(result), re.sub(r"<t:\d+", "", text_of(result)), saved.campaign, saved.settings.approval

    async def resubmit(self, command, option, given):
        """Whether any label was taken. Each must do just what its value does."""
        name = command.qualified_name
        await self.prepare(name)
        filled = await filled_in(self.table, command, option, given)
        choices = await self.table.suggest(name, option, "", member_for(self.table, name), **filled)
        assert len({choice["name"] for choice in choices}) == len(choices), f"/{name} {option} has twin labels"
        by_length = sorted(choices, key=lambda choice: len(choice["name"]))
        taken = False
        for label, value in {it["name"]: it["value"] for it in (*choices[:2], *choices[-1:], *by_length[-2:])}.items():
            expected = await self.outcome(name, filled | {option: value})
            if label != value:
                found = await self.outcome(name, filled | {option: label})
                assert found[:2] == expected[:2], f"/{name} {option}:{label}"
                assert found == expected, f"/{name} {option}:{label}"
            taken |= not expected[0]
        return taken


async def test_a_label_means_the_same_as_its_value_in_every_option_that_has_suggestions(table):
    at, unreached = Trial(table, awkward_kingdom()), set()
    for command in slash_commands(table.bot):
        name = command.qualified_name
        for option in (option.display_name for option in command.parameters if option.autocomplete):
            needs = needs_of(name, option)
            if not any([await at.resubmit(command, option, given) for given in ways_to_fill(at, name, option, needs)]):
                unreached.add(f"/{name} {option}")
    assert not unreached, sorted(unreached)


def ways_to_fill(at, command, option, needs):
    """What `/activity` suggests for a blank depends on the activity, so each that has the blank is tried."""
    if command not in ("activity", "propose") or option in ("name", "leader", "skill"):
        yield needs
        return
    blank = "name" if option == "called" else option
    for key, activity in at.realm.rules.activities.items():
        if any(ask.blank == blank for ask in asks_of(activity)):
            with suppress(NotPossible):
                yield at.options(key) | ({"choice": "bridge"} if blank == "detail" else {})


@pytest.fixture
async def playing(table):
    await table.found(players=True)
    await table.run("gm annex", hexes="3.3..5.6")
    return table


async def test_a_label_is_read_though_its_odds_have_changed(playing):
    await playing.run("claimhex", playing.ruler, hex="2.4 · forest · 99%", skill="Wilderness · +7 · 70%")
    assert (await playing.kingdom()).turn.attempts[-1].skill == "wilderness"


async def test_a_label_in_one_option_leads_to_the_same_suggestions_in_the_next(playing):
    (settlement,) = await playing.suggest("settlement build", "settlement")
    await playing.run("gm place", settlement="Oakhold", structure="houses")
    by_label, by_value = [
        await playing.suggest("settlement demolish", "lot", settlement=settlement[part]) for part in ("name", "value")
    ]
    assert by_label == by_value != []


async def test_a_suggested_name_that_is_no_longer_offered_is_taken_without_its_hints(playing):
    label = (await playing.suggest("leader appoint", "name", "", playing.ruler, role="general"))[0]["name"]
    playing.dice(d20=20)
    await playing.run("leader appoint", playing.ruler, role="magister", name=label)
    assert (await playing.kingdom()).leaders["magister"].name == "New General"


async def test_a_new_name_that_holds_the_separator_is_not_taken_for_an_old_ones_label(playing):
    for name in ("Oak", "Oak · Riders"):
        await playing.run("gm group", name=name)
    assert [group.name for group in (await playing.kingdom()).affairs.groups.values()] == ["Oak", "Oak · Riders"]


async def test_a_picked_hex_with_more_typed_after_it_loses_nothing(playing):
    await playing.run("gm lose", hexes="3.3 · plains 3.4")
    assert {"3.3", "3.4"}.isdisjoint((await playing.kingdom()).claimed)
    assert "is 2 hexes" in await playing.refusal("claimhex", playing.ruler, hex="3.3 · plains · 45% 3.4")


@pytest.mark.parametrize("typed", ["3.3 · plains 5.", "3.3 · plains, 5.", "3.3, 5.", "3.3 5", "3.3,5.", "3.3, 5,"])
async def test_a_list_goes_on_being_completed_after_a_pick(playing, typed):
    first = (await playing.suggest("gm lose", "hexes", typed))[0]
    assert (first["name"], first["value"]) == ("3.3, 5.3 · plains", "3.3, 5.3")


async def test_the_label_of_a_long_list_is_never_cut_inside_its_last_hex(playing):
    await playing.run("gm hex", hexes="5.3", name="The Old Sycamore")
    for count in range(15, 20):
        choice = (await playing.suggest("gm hex", "hexes", "0.0, " * count + "5.3"))[0]
        await playing.run("gm hex", hexes=choice["name"], terrain=("hills", "forest")[count % 2])
        hexes = (await playing.saved()).campaign.hexes
        assert [hex_id for hex_id, tile in hexes.items() if tile.terrains != ("plains",)] == ["0.0", "5.3"]
        assert hexes["5.3"].terrains == hexes["0.0"].terrains


@pytest.mark.parametrize(
    ("command", "option", "typed", "value"),
    [
        ("rules", "topic", "Tavern, Dive", "structure:dive-tavern"),
        ("rules", "topic", "harbor", "structure:waterfront"),
        ("gm place", "structure", "port", "waterfront"),
        ("gm place", "structure", "wall (stone)", "stone-wall"),
        ("activity", "name", "rest & relax", "rest-and-relax"),
        ("activity", "name", "hex cla", "claim-hex"),
        ("activity", "name", "claim hxe", "claim-hex"),
        ("gm set", "stat", "infamy", "fame"),
        ("gm lose", "hexes", "4,5", "4.5"),
    ],
)
async def test_suggestions_are_filtered_by_the_matcher_that_reads_the_option(playing, command, option, typed, value):
    assert value in [choice["value"] for choice in await playing.suggest(command, option, typed)]
