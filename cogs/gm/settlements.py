from collections.abc import Callable, Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, Suggestions, autocomplete, known_hexes, suggesting
from cogs.kit.viewer import Viewer
from rules.base.terms import SettlementType, Side
from rules.book.structures import Structure, find_structure
from rules.core.decisions import Option
from rules.derived.settlement_lookup import find_settlement, known_settlements, settlement_option
from rules.gm.settlement_edits import EditGrid, EditLot, EditSettlement, LotState, RemoveSettlement, UnlockStructure
from rules.gm.settlement_placement import PlaceSettlement, PlaceStructure
from rules.settlements.demolish import occupied_lots
from rules.settlements.exhibits import ChangeExhibit, Exhibit
from rules.settlements.lot_addresses import site_key, site_text
from rules.settlements.site_choice import legal_sites


def _all_settlements(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (settlement_option(viewer.realm, place) for place in known_settlements(viewer.realm, unexplored=True))


def _structures(keep: Callable[[Structure], bool] = bool, *, several: bool = False) -> Suggestions:
    def options(viewer: Viewer, filled: Filled) -> Iterator[Option]:
        kinds = filter(keep, viewer.realm.rules.structures.values())
        return (Option(kind.key, kind.known_as, f"level {kind.level}") for kind in kinds)

    return suggesting(options, gm=True, several=several)


def _lots(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return occupied_lots(viewer.realm, find_settlement(viewer.realm, filled.get("settlement", ""), unexplored=True))


def _sites(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    settlement = find_settlement(viewer.realm, filled.get("settlement", ""), unexplored=True)
    structure = find_structure(filled.get("structure", ""), viewer.realm.rules.structures)
    return (
        Option(site_key(site), site_text(settlement, site)) for site in legal_sites(viewer.realm, settlement, structure)
    )


_settlements = suggesting(_all_settlements, gm=True, lacking="There is no settlement yet. `/gm settlement` adds one.")


@gm.command(name="settlement")
@app_commands.describe(hex="Where", name="Its name", freehold="Not the kingdom's", water="Sides: north east")
@autocomplete(hex=known_hexes(lambda viewer, hex_id: hex_id not in viewer.realm.settlements, gm=True))
async def place_settlement(
    interaction: Interaction, hex: str, name: str, freehold: bool | None = None, water: str = ""
) -> None:
    """Put a settlement on the map."""
    await act(interaction, PlaceSettlement(hex, name, freehold, water), private=True)


@gm.command()
@app_commands.describe(
    settlement="Where",
    structure="One or a list",
    lot="E1, a border, or one for each",
    force="Ignore growth and placement",
    trade="A guild's",
)
@autocomplete(
    settlement=_settlements,
    structure=_structures(several=True),
    lot=suggesting(_sites, gm=True, lacking="It has no lot to stand on there."),
)
async def place(
    interaction: Interaction, settlement: str, structure: str, lot: str = "", force: bool = False, trade: str = ""
) -> None:
    """Add free structures."""
    await act(interaction, PlaceStructure(settlement, structure, lot, force, trade), private=True)


@edit.command(name="settlement")
@app_commands.describe(
    settlement="Which",
    name="New name",
    type="New type",
    capital="Make it so",
    freehold="Not the kingdom's",
    influence="Can spread it",
    dc="For a pledge",
    remove="From the map",
)
@autocomplete(settlement=_settlements)
async def edit_settlement(
    interaction: Interaction,
    settlement: str,
    name: str = "",
    type: SettlementType | None = None,
    capital: bool = False,
    freehold: bool | None = None,
    influence: bool | None = None,
    dc: app_commands.Range[int, 1, 60] | None = None,
    remove: bool = False,
) -> None:
    """Correct or remove a settlement."""
    change = EditSettlement(settlement, name, type, capital, freehold, influence, dc)
    await act(interaction, RemoveSettlement(settlement) if remove else change, private=True)


@edit.command(name="lot")
@app_commands.describe(settlement="Where", lot="Such as E1, or a list", state="What it becomes")
@autocomplete(
    settlement=_settlements, lot=suggesting(_lots, gm=True, several=True, lacking="Nothing stands in that settlement.")
)
async def edit_lot(interaction: Interaction, settlement: str, lot: str, state: LotState) -> None:
    """Clear, wreck or mend lots."""
    await act(interaction, EditLot(settlement, lot, state), private=True)


@edit.command(name="grid")
@app_commands.describe(
    settlement="Where",
    grid="Its number",
    water="Sides, or none",
    strip="Infrastructure",
    sides="To strip",
    join="Add a grid there",
    remove="The last grid",
)
@autocomplete(settlement=_settlements, strip=_structures(lambda kind: not kind.lots))
async def edit_grid(
    interaction: Interaction,
    settlement: str,
    grid: int = 1,
    water: str = "",
    strip: str = "",
    sides: str = "",
    join: Side | None = None,
    remove: bool = False,
) -> None:
    """Correct borders and grids."""
    await act(interaction, EditGrid(settlement, grid, water, strip, sides, join, remove), private=True)


@edit.command()
@app_commands.describe(structure="Which", allowed="False locks it")
@autocomplete(structure=_structures(lambda kind: kind.locked))
async def unlock(interaction: Interaction, structure: str, allowed: bool = True) -> None:
    """Allow an optional structure."""
    await act(interaction, UnlockStructure(structure, allowed), private=True)


@edit.command()
@app_commands.describe(settlement="Where", kind="What", remove="Take it out")
@autocomplete(settlement=_settlements)
async def exhibit(interaction: Interaction, settlement: str, kind: Exhibit, remove: bool = False) -> None:
    """Stock a Menagerie or Museum."""
    await act(interaction, ChangeExhibit(settlement, kind, remove), private=True)
