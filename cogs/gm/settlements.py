from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.groups import gm
from cogs.kit.acting import act
from cogs.kit.looking import Sight
from cogs.kit.suggesting import Filled, known_hexes, suggesting
from rules.book.structures import find_structure
from rules.decisions import Option
from rules.settlements.finding import find_settlement, known_settlements, settlement_option, site_key, site_text
from rules.settlements.placing import PlaceSettlement, PlaceStructure
from rules.settlements.siting import legal_sites


def _all_settlements(sight: Sight, filled: Filled) -> Iterator[Option]:
    return (settlement_option(sight.realm, place) for place in known_settlements(sight.realm, unexplored=True))


def _all_structures(sight: Sight, filled: Filled) -> Iterator[Option]:
    return (Option(kind.key, kind.name, f"level {kind.level}") for kind in sight.realm.rules.structures.values())


def _sites(sight: Sight, filled: Filled) -> Iterator[Option]:
    settlement = find_settlement(sight.realm, filled.get("settlement", ""), unexplored=True)
    structure = find_structure(filled.get("structure", ""), sight.realm.rules.structures)
    return (
        Option(site_key(site), site_text(settlement, site)) for site in legal_sites(sight.realm, settlement, structure)
    )


_settlements = suggesting(_all_settlements, gm=True)


@gm.command(name="settlement")
@app_commands.describe(hex="Where", name="Its name", freehold="Not the kingdom's", water="Sides: north east")
@app_commands.autocomplete(hex=known_hexes(lambda sight, hex_id: hex_id not in sight.realm.settlements, gm=True))
async def place_settlement(
    interaction: Interaction, hex: str, name: str, freehold: bool | None = None, water: str = ""
) -> None:
    """Put a settlement on the map."""
    await act(interaction, PlaceSettlement(hex, name, freehold, water), private=True)


@gm.command()
@app_commands.describe(
    settlement="Where", structure="What", lot="E1, or a border", force="Ignore growth and placement", trade="A guild's"
)
@app_commands.autocomplete(
    settlement=_settlements, structure=suggesting(_all_structures, gm=True), lot=suggesting(_sites, gm=True)
)
async def place(
    interaction: Interaction, settlement: str, structure: str, lot: str = "", force: bool = False, trade: str = ""
) -> None:
    """Add a free structure."""
    await act(interaction, PlaceStructure(settlement, structure, lot, force, trade), private=True)
