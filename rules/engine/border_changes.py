"""What follows when the claimed hexes or the capital change: a new Size, and land cut off or reconnected."""

from collections.abc import Iterator, Set
from contextlib import contextmanager

from rules.base.wording import signed
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.hex_text import places
from rules.derived.secondary_territory import secondary_territory
from rules.engine.tracks import spill_over_storage


def split_warnings(realm: Realm, secondary: Set[str]) -> list[str]:
    """A warning if `secondary`, the secondary territory after a plan, has hexes that aren't cut off now."""
    if cut_off := secondary - secondary_territory(realm):
        return [f"This would split the realm, leaving {places(realm, cut_off)} as secondary territory."]
    return []


@contextmanager
def changing_borders(game: Game) -> Iterator[None]:
    """Wrap any change to the claimed hexes or the capital, to explain what follows from it."""
    row, secondary = size_row(game), secondary_territory(game)
    yield
    kingdom, settings = game.kingdom, game.rules.settings
    if (new_row := size_row(game)) != row:
        why = f"Size {len(kingdom.claimed)}"
        game.note_change("Resource Die", f"d{row.resource_die}", f"d{new_row.resource_die}", why)
        game.note_change("Size modifier", signed(row.modifier), signed(new_row.modifier), why)
        game.note_change("Base storage", row.storage, new_row.storage, why)
        spill_over_storage(game)
    now_secondary = secondary_territory(game)
    if cut_off := now_secondary - secondary:
        game.note(
            "Secondary territory",
            f"{places(game, cut_off)}, with no path to the {'capital' if kingdom.capital else 'largest piece'}. "
            f"Checks there take {signed(-settings.secondary_penalty)}, "
            f"and each turn starts with {signed(settings.secondary_unrest)} Unrest",
            hexes=game.grid.in_reading_order(cut_off),
        )
    if rejoined := (secondary - now_secondary).intersection(kingdom.claimed):
        hexes = game.grid.in_reading_order(rejoined)
        game.note("Reconnected", f"{places(game, hexes)}, no longer secondary", hexes=hexes)
