"""A campaign at war: neighbours, armies and battles, saved and brought back in the middle of a fight."""

from contextlib import suppress
from typing import get_args

from msgspec.structs import fields

from bot import previews
from rules.armies.commanders import TakeCommand
from rules.armies.gear import TransferGear
from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.battles.auto_command import HandOver, Sides
from rules.battles.gm_actions import HaltBattle, SetUpBattle, Smite, StartBattle
from rules.book.variants import Variants
from rules.files.campaign_export import export
from rules.files.file_formats import read_import
from rules.files.house_rules_change import ChangeRules
from rules.gm.affairs import EditGroup, RemoveGroup
from rules.gm.armies import STATES, EditArmy, GrantSpoils, RemoveArmy, every_army
from rules.gm.exploration import Explore
from rules.gm.hexes import Annex, DescribeHexes, LoseLand
from rules.gm.settlement_placement import PlaceStructure
from rules.gm.stats import SetStat
from rules.house.settings import settings_of
from rules.model.armies import ArmyType
from rules.model.battles import Champion, Setup
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.soak import war_invariants
from tests.soak.campaign import Soak
from tests.support.staging import caller_for, play_confirming

_FIGURES = ("basic", "hp 2", "hp 9, rout 1", "fearless", "both", "ranged, ac +3", "high maneuver, attack -4")
_STRONGHOLDS = ("watchtower", "keep", "castle", "wooden-wall", "stone-wall")
_GROUPS = ("Eastvale", "Northmark")


class War(Soak):
    def __init__(self, games, seed, guild_id=1):
        super().__init__(games, seed, guild_id)
        self.watch = war_invariants.Watch()

    def _prepare(self, game):
        super()._prepare(game)
        for stat, value in (("level", max(game.kingdom.level, 1 + self.seed % 13)), ("rp", 150)):
            with suppress(Refusal):  # it is so already
                game.play(SetStat(stat, value))
        army_activities = (key for key, it in game.realm.rules.activities.items() if it.step is Step.ARMY)
        self.player.appetite |= dict.fromkeys([*army_activities, "recruit-army"], 12)
        self.player.appetite |= {"offensive-gambit": 60, "disband-army": 0.3}

    def _pick(self, table, latest):
        realm, draw = table.for_gm, self.chance.random()
        if realm.kingdom.destroyed or draw > 0.3:
            kind, move = super()._pick(table, latest)
            return ("war action" if kind == "play" and _is_fighting(realm) else kind), move
        if draw < (0.03 if realm.campaign.battle else 0.003):
            self.attempting = "importing its own export"
            return "import", self._import(table, gm_copy=self.chance.random() < 0.7)
        if draw < 0.05:
            self.attempting, actor = _players_word(realm, self.chance), self.player.someone(realm)
            return "command", play_confirming(self.games, caller_for(self.gm.guild_id, actor), self.attempting)
        self.attempting = war_edit(realm, self.chance)
        return "war edit", play_confirming(self.games, self.gm, self.attempting)

    async def _import(self, table, *, gm_copy):
        file = export(table.for_gm if gm_copy else table.for_players, secrets=gm_copy)
        try:
            preview = await previews.prepare(self.games, self.gm, read_import(file))
        except Refusal as refusal:
            raise AssertionError(f"Its export can't be imported: {refusal}") from refusal
        played = await previews.apply(self.games, self.gm, preview.number)
        assert not gm_copy or played.table.campaign.battle == table.campaign.battle, "An import changed the battle"
        return played

    def _check(self, played):
        super()._check(played)
        self.watch.check(played)


def _is_fighting(realm):
    return realm.campaign.battle and not realm.campaign.battle.outcome


def _players_word(realm, chance):
    names = [army.name for army in every_army(realm) if not army.enemy] or ["Nobody"]
    return chance.choice(
        [
            TakeCommand(chance.choice(names), release=chance.random() < 0.3),
            TransferGear(chance.choice(names), chance.choice(list(realm.rules.gear)), chance.choice(names)),
            HandOver(to_bot=chance.random() < 0.5),
        ]
    )


def war_edit(realm, chance):
    """Most edits are made at the front, the hexes that have armies, so that the two sides meet."""

    def one(values, otherwise=""):
        return chance.choice(list(values) or [otherwise])

    armies, rules, flag = every_army(realm), realm.rules, one([True, False])
    ours = [army for army in armies if not army.enemy]
    front = one((army.hex for army in ours), realm.kingdom.capital or one(realm.hexes))
    anywhere, name, group = one(realm.hexes), one((army.name for army in armies), "Nobody"), one(_GROUPS)
    hex_id, number = one([front, front, anywhere]), chance.randrange(10**6)
    level = max(1, min(20, realm.kingdom.level + chance.randint(-6, 2)))
    kind, trick = one(ArmyType), war_invariants.trick_of(f"Foe {number}")
    setup = Setup(
        tuple(chance.sample(list(rules.battles.features), chance.randint(0, 2))),
        tuple(army.key for army in ours if army.hex == front and flag)[:1],
        one(["", "", *get_args(Champion)]),
        chance.randint(0, 2),
        gm_commands=chance.random() < 0.5,
    )
    switches = [f"variants.{field.name}" for field in fields(Variants)]
    of_war = [key for key, it in settings_of(rules).items() if it.theme == "war" and isinstance(it.value, bool)]
    weights = {
        EditArmy(f"Foe {number}", kind, level, hex_id, True, figures=f"unique {trick}"): 3 + 8 * (len(armies) < 6),
        EditArmy(f"Host {number}", kind, hex=front): 1 + 12 * (len(ours) < 3),
        EditArmy(f"Band {number}", kind, hex=hex_id, group=group, figures=one(_FIGURES)): 1,
        EditArmy(name, hex=hex_id): 3,
        EditArmy(name, tactic=one(["", "", "", "-"]) + one(rules.tactics)): 10,
        EditArmy(name, gear=one(["", "", "-"]) + one(rules.gear)): 3,
        EditArmy(name, condition=f"{one(STATES)} {chance.randint(0, 4)}"): 3,
        EditArmy(name, condition="fortified"): 3,
        EditArmy(name, hp=chance.randint(0, 4)): 2,
        EditArmy(name, figures=one(_FIGURES)): 2,
        EditArmy(name, type=kind): 1,
        EditArmy(name, level=level): 1,
        EditArmy(name, enemy=flag): 1,
        RemoveArmy(name): 1 + len(armies) // 4,
        GrantSpoils(one(rules.gear)): 1,
        StartBattle(front, one([None, setup])): 8,
        SetUpBattle(front, setup): 2,
        HandOver(one(get_args(Sides)), flag): 3,
        Smite(name): 1,
        HaltBattle(): 1,
        StartTurn(): 1,
        EndTurn(): 1,
        EditGroup(group, hexes=one(["", "", "-"]) + anywhere, war=flag, relations=not flag): 4,
        RemoveGroup(group): 0.3,
        LoseLand(hex_id, group): 1,
        Annex(one([group, hex_id])): 1,
        Explore(anywhere, armies=one(["", name])): 1,
        DescribeHexes(hex_id, add=one(["fort", "refuge", "structure:keep"])): 1,
        DescribeHexes(hex_id, remove=one(["fort", "refuge", "structure"])): 1,
        DescribeHexes(hex_id, explored=flag): 1,
        PlaceStructure(front, one(_STRONGHOLDS), force=True): 2,
        ChangeRules(setting=one(one([switches, of_war])), value=one(["true", "true", "false"])): 2,
    }
    return chance.choices(list(weights), list(weights.values()))[0]
