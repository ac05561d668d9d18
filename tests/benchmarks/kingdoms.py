"""Kingdoms to measure on. Each seed gives another map, other towns and other feats, of the same size."""

import random

from msgspec.structs import replace

from rules.base.limits import MAX_SETTLEMENTS
from rules.base.terms import Commodity, Rank, Role, Ruin, Side, Skill, Terrain
from rules.core.decisions import Answer, options_of
from rules.derived.blocks_and_lots import filled_lots, used_blocks
from rules.derived.overcrowding import homes_short
from rules.engine.tracks import storage
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.affairs import EditGroup
from rules.gm.events import InventEvent
from rules.gm.modifiers import ImposeModifier
from rules.gm.stats import SetStat
from rules.leaders.assignment import AssignLeader
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.model.settlements import Settlement
from rules.settlements.grid_changes import put_up
from rules.settlements.growth import type_for
from rules.settlements.site_choice import sites_for
from rules.settlements.site_rules import SiteChecker
from rules.turn.start_turn import StartTurn
from tests.support.kingdoms import Scenario, seeded_dice

GRID = HexGrid()
PLAYERS = {Role.RULER: 1, Role.WARDEN: 2, Role.TREASURER: 3, Role.MAGISTER: 4}  # and their seats
_SHAPES = {1: (15, 22), 10: (50, 66), 100: (100, 99)}
# The filled lots of ten settlements: a metropolis, two cities, three towns and four villages.
_LOTS = (46, 30, 24, 13, 11, 8, 3, 3, 2, 1)
_LANDS = [Terrain.PLAINS] * 4 + [Terrain.FOREST, Terrain.HILLS] * 3 + [Terrain.SWAMP, Terrain.MOUNTAINS]
_WORKS = {
    Terrain.PLAINS: FeatureKind.FARMLAND,
    Terrain.FOREST: FeatureKind.LUMBER_CAMP,
    Terrain.HILLS: FeatureKind.QUARRY,
    Terrain.MOUNTAINS: FeatureKind.MINE,
}
_SIGHTS = [Feature(FeatureKind.LANDMARK), Feature(FeatureKind.REFUGE), Feature(FeatureKind.RESOURCE, "ore")]
_SYLLABLES = "al bar cor dun el fen gar hol ives kel lor mar nor oak pen ros stan thorn wick yar".split()  # noqa: SIM905


def new_kingdom(seed=0):
    """A `Scenario` in its first turn: 30 hexes described, Size 1, one empty village and four players."""
    return _opened(_founded(random.Random(seed), 5, 6), seed)


def young_kingdom(seed=0):
    """A `Scenario` just founded, with four players, in the middle of 330 hexes."""
    return _founded(random.Random(seed), *_SHAPES[1])


def large_kingdom(seed=0, times=1):
    """A `Scenario` at level 15, just after an Upkeep: 330 hexes, Size 100 and 10 settlements, or ten `times` that.

    A hundred times is as near to that as the limits allow.
    """
    chance = random.Random(seed)
    game = _founded(chance, *_SHAPES[times])
    game.play(SetStat("level", 15))
    _decide(game, chance)
    _spread(game, chance, min(100 * times, 9000))
    _settle(game, chance, (_LOTS * times)[: MAX_SETTLEMENTS - 10])
    _improve(game, chance)
    for number in range(4):
        game.play(EditGroup(_name(chance), relations=number > 0, agreement=number > 2))
    # So that every activity is open, as makes the longest menus.
    game.kingdom.ranks = dict.fromkeys(Skill, Rank.TRAINED) | game.kingdom.ranks | {Skill.TRADE: Rank.MASTER}
    game.kingdom.ruins[Ruin.DECAY].penalty = 1
    game.play(InventEvent("Wolves at the gate", "defense", continuous=True))
    game.campaign.decisions.clear()
    game.play(ImposeModifier(1, "trade", why="A good year"))
    game.kingdom.turn.number = 60
    return _opened(game, seed)


def _founded(chance, rows, columns):
    game, capital = Scenario(), f"{rows // 2}.{columns // 2}"
    game.campaign.hexes = _land(chance, rows, columns)
    game.campaign.hexes[capital] = Hex((Terrain.PLAINS,), (Feature(FeatureKind.RIVER),))
    game.play(FoundQuickly("Greenmarch", capital, "Oakhold"))
    for role, seat in PLAYERS.items():
        game.play(AssignLeader(role, _name(chance), seat))
    return game


def _land(chance, rows, columns):
    """Terrain in patches, rivers from west to east, and scattered sights, secrets and dangers."""
    places = [f"{row}.{column}" for row in range(rows) for column in range(columns)]
    terrain = {hex_id: chance.choice(_LANDS) for hex_id in chance.sample(places, len(places) // 7)}
    while len(terrain) < len(places):
        for hex_id in places:
            if hex_id not in terrain and (near := [terrain[h] for h in GRID.neighbours(hex_id) if h in terrain]):
                terrain[hex_id] = chance.choice(near)
    rivers = set()
    for row in range(2, rows, 6):
        for column in range(columns):
            rivers |= {f"{row}.{column}", f"{(row := row + chance.choice((-1, 0, 0, 0, 1)))}.{column}"}
    return {
        hex_id: Hex(
            (terrain[hex_id],),
            (Feature(FeatureKind.RIVER),) * (hex_id in rivers) + (chance.choice(_SIGHTS),) * (chance.random() < 0.12),
            (Feature(FeatureKind.RESOURCE, "stone"),) * (chance.random() < 0.05),
            _name(chance) if chance.random() < 0.1 else "",
            explored=not hex_id.endswith(f".{columns - 1}"),
            hostile=chance.random() < 0.08,
        )
        for hex_id in places
    }


def _spread(game, chance, size):
    hexes, claimed = game.campaign.hexes, game.kingdom.claimed
    border = list(GRID.neighbours(game.kingdom.capital))
    while len(claimed) < size:
        hex_id = border.pop(chance.randrange(len(border) // 2 + 1))
        if hex_id in hexes and hexes[hex_id].explored and hex_id not in claimed:
            hexes[hex_id], claimed[hex_id] = replace(hexes[hex_id], hostile=False), len(claimed) * 60 // size
            border += GRID.neighbours(hex_id)


def _settle(game, chance, sizes):
    settlements, claimed = game.campaign.settlements, game.kingdom.claimed
    for hex_id in chance.sample(list(claimed), len(claimed)):
        if len(settlements) < len(sizes) and all(GRID.distance(hex_id, other) > 1 for other in settlements):
            settlements[hex_id] = Settlement(f"{_name(chance)} {len(settlements)}", hex_id)
    for settlement, lots in zip(settlements.values(), sizes, strict=True):
        settlement.grids[0].water = [chance.choice(list(Side))] * game.campaign.hexes[settlement.hex].has_water
        _build(game.realm, chance, settlement, lots)
    outside = [hex_id for hex_id, tile in game.campaign.hexes.items() if tile.explored and hex_id not in claimed]
    game.settle(chance.choice(outside), "Farwater", freehold=True)


def _build(realm, chance, settlement, lots):
    """On legal sites, with homes enough to grow."""
    structures = [structure for structure in realm.rules.structures.values() if structure.buildable]
    for _ in range(20 * lots):
        if len(filled_lots(settlement)) >= lots and homes_short(realm, settlement) <= 0:
            return
        crowded = homes_short(realm, settlement) >= 0
        structure = realm.rules.structures["houses"] if crowded else chance.choice(structures)
        if site := next(sites_for(SiteChecker(realm, settlement), structure), None):
            put_up(settlement, structure, site)
            settlement.type = type_for(realm, len(used_blocks(settlement)), len(settlement.grids))


def _improve(game, chance):
    hexes = game.campaign.hexes
    for hex_id in game.kingdom.claimed:
        tile = hexes[hex_id]
        kinds = [FeatureKind.ROAD] * (chance.random() < 0.6)
        if hex_id not in game.campaign.settlements and tile.terrains[0] in _WORKS and chance.random() < 0.55:
            kinds.append(_WORKS[tile.terrains[0]])
        cleared = not (kinds or hex_id in game.campaign.settlements)
        hexes[hex_id] = replace(tile, features=(*tile.features, *map(Feature, kinds)), prepared=cleared)


def _opened(game, seed):
    """With the next turn begun, nothing left to decide, a little Unrest and the means to do anything."""
    game.play(StartTurn(), roll=seeded_dice(seed))
    _decide(game, random.Random(seed))
    kingdom = game.kingdom
    kingdom.unrest, kingdom.rp = 2, max(kingdom.rp, 20 + 6 * kingdom.level)
    kingdom.commodities = {commodity: storage(game.realm, commodity) for commodity in Commodity}
    return game


def _decide(game, chance):
    while game.campaign.decisions:
        decision = game.campaign.decisions[0]
        game.play(Answer(decision.number, chance.choice(options_of(game.realm, decision)).key))


def _name(chance):
    return "".join(chance.sample(_SYLLABLES, 3)).capitalize()
