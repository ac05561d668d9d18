"""How the kingdom stands, in the lines that the sheet and the turn board share."""

from rules.embeds.text import bold, plain
from rules.realm import Realm
from rules.settlements.figures import is_overcrowded
from rules.terms import Commodity
from rules.territory.deadline import deadline_warning
from rules.territory.extent import secondary_territory
from rules.territory.geometry import in_reading_order
from rules.tracks import in_anarchy, storage
from rules.wording import listed


def standing_lines(realm: Realm) -> list[str]:
    kingdom = realm.kingdom
    return [f"RP **{kingdom.rp}** · {kingdom.renown.capitalize()} **{kingdom.fame}** · Unrest **{kingdom.unrest}**"]


def stock_line(realm: Realm) -> str:
    stock = realm.kingdom.commodities
    return " · ".join(f"{kind.label}\u00a0**{stock[kind]}**/{storage(realm, kind)}" for kind in Commodity)


def warning_lines(realm: Realm) -> list[str]:
    if realm.kingdom.destroyed:
        return [f"⚠️ {bold('The kingdom was destroyed.')}"]
    cut_off = listed(in_reading_order(secondary_territory(realm)), most=6)
    crowded = listed((place.name for place in realm.own_settlements() if is_overcrowded(realm, place)), most=4)
    warnings = [
        deadline_warning(realm),
        "Anarchy: only Quell Unrest is allowed, and every check is one degree worse." * in_anarchy(realm),
        cut_off and f"Secondary territory, cut off from the capital: {cut_off}.",
        crowded and f"Overcrowded: {crowded}.",
    ]
    return [f"⚠️ {plain(warning)}" for warning in warnings if warning]
