"""The worst kingdoms that the limits let in. Each has room for one more of everything, so that cases aren't refused."""

import random
from itertools import count

import msgspec
from msgspec.structs import replace

from bot import campaign_size
from bot.store.documents import pack
from rules.base import limits
from rules.base.terms import SettlementType, Skill
from rules.core.game import Game
from rules.derived.blocks_and_lots import all_lots
from rules.engine.apply_effects import ask_the_gm
from rules.model.annals import Annal
from rules.model.effects import Gain
from rules.model.hexes import Boon, Feature, FeatureKind
from rules.model.modifiers import Modifier, ModifierType
from rules.model.scenes import Scene
from rules.model.settlements import Building, Grid, Settlement
from rules.model.turn import Delayed, Lock
from rules.play import THE_GM
from tests.benchmarks.kingdoms import large_kingdom

_ROOM = 10


def prose(chance, characters):
    """About as hard to compress as English."""
    return " ".join(chance.choices(_WORDS, k=characters // 3))[:characters].strip()


_WORDS = ["".join(random.Random(n).choices("etaoinshrdlu", k=2 + n % 6)) for n in range(300)]


def longest_rules():
    """As many structures as a table of the rules holds, with comments up to the limit of the text."""
    structure = '[structures.hall-{0}]\nname = "Hall {0}"\ncost = {{ rp = 6, lumber = 1 }}\nskills = ["arts"]\n'
    event = '[events.omen-{0}]\nname = "Omen {0}"\nskill = "arts"\nweight = 1\noutcomes.success = [{1}]\n'
    gains = ", ".join(['{ do = "gain", track = "rp", amount = "1d4" }'] * 25)
    return "".join([*map(structure.format, range(110)), *(event.format(n, gains) for n in range(130))])


def fullest_kingdom(seed=0):
    """10,000 named hexes with long notes, Size 9,000, and nearly the most settlements, rules, history and all else."""
    game, chance = large_kingdom(seed, times=100), random.Random(seed)
    campaign, kingdom = game.campaign, game.kingdom
    for number, (hex_id, tile) in enumerate(campaign.hexes.items()):
        campaign.hexes[hex_id] = replace(tile, name=f"{prose(chance, 30)} {number}".title(), notes=prose(chance, 850))
    boon = Boon("A wonder", each_upkeep=(Gain("rp", "1d4"),), modifiers=(Modifier(ModifierType.UNTYPED, 0),))
    for hex_id in list(kingdom.claimed)[-300:]:
        tile = campaign.hexes[hex_id]
        campaign.hexes[hex_id] = replace(tile, features=(*tile.features, Feature(FeatureKind.UNIQUE, "Wonder", boon)))
    campaign.notes = [prose(chance, 1000) for _ in range(limits.MAX_NOTES - _ROOM)]
    kingdom.modifiers = _modifiers(limits.MAX_MODIFIERS - _ROOM)
    kingdom.locks = [Lock("quell-unrest", None, "A decree", str(n)) for n in range(limits.MAX_LOCKS - _ROOM)]
    due = Delayed("turn-start", game.realm.turn + 1, (Gain("rp", "1d4"),) * 5, Scene("A loan"))
    kingdom.delayed = [due] * (limits.MAX_DELAYED - _ROOM)
    kingdom.turn.number = limits.MAX_ANNALS
    kingdom.annals = tuple(
        Annal(turn, 15, 200 * turn, 7 * turn, joined=tuple(kingdom.claimed)[7 * turn : 7 * turn + 7])
        for turn in range(limits.MAX_ANNALS)
    )
    game.house_rules(longest_rules())
    asking = Game(campaign, min, replace(THE_GM, next_decision=game.next_decision))
    for _ in range(limits.MAX_LASTING_DECISIONS - _ROOM):
        ask_the_gm(asking, prose(chance, 900), Scene("An omen"))
    game.campaign, game.next_decision = asking.campaign, asking.next_decision
    return _accepted(game)


def densest_kingdom(seed=0):
    """Nearly the most values: settlements full of houses, features in every hex, and land in the map's far corner."""
    game = large_kingdom(seed, times=100)
    campaign = game.campaign
    for number, (hex_id, tile) in enumerate(campaign.hexes.items()):
        sights = (Feature(FeatureKind.LANDMARK, f"Stone {number} {n}") for n in range(3))
        campaign.hexes[hex_id] = replace(tile, secret=(*tile.secret, *sights))
    for settlement in game.realm.own_settlements():
        many = limits.MAX_GRIDS if settlement.hex == game.kingdom.capital else 1
        settlement.grids, settlement.type = [Grid(*divmod(n, 3)) for n in range(many)], SettlementType.METROPOLIS
        settlement.buildings = [Building("houses", (lot,)) for lot in all_lots(settlement)[:-4]]
    game.describe("999.999").hold("999.999")
    return _accepted(game)


def _accepted(game):
    json = msgspec.json.encode(game.campaign)
    campaign_size.require_room(campaign_size.StoredSize(), campaign_size.size_of(json, pack(game.campaign)), 1)
    return game


def fullest_small_kingdom(seed=0):
    """As many bare villages and modifiers as it can have while its work is still done on the event loop."""
    game = large_kingdom(seed)
    campaign, numbers = game.campaign, count()
    for hex_id, tile in campaign.hexes.items():
        if tile.explored and hex_id not in campaign.settlements and not hex_id.startswith(("0.", "1.")):
            game.hold(hex_id)
            if not tile.prepared:
                campaign.settlements[hex_id] = Settlement(f"V{next(numbers)}", hex_id)
    for modifier in _modifiers(limits.MAX_MODIFIERS - _ROOM - len(game.kingdom.modifiers)):
        if campaign_size.is_large(campaign, len(msgspec.json.encode(campaign)) + 2000):
            break
        game.kingdom.modifiers.append(modifier)
    return game


def _modifiers(many):
    skills = list(Skill)
    return [Modifier(ModifierType.UNTYPED, (-1) ** (n // 16), f"Law {n}", (skills[n % 16],)) for n in range(many)]
