"""How the kingdom stands, in the lines that the sheet and the turn board share."""

from rules.base.terms import Commodity
from rules.base.wording import listed
from rules.core.realm import Realm
from rules.derived.overcrowding import is_overcrowded
from rules.derived.secondary_territory import secondary_territory
from rules.embeds.markdown import bold, plain
from rules.engine.tracks import in_anarchy, storage
from rules.territory.size_zero import deadline_warning


def standing_line(realm: Realm) -> str:
    kingdom = realm.kingdom
    return f"RP **{kingdom.rp}** · {kingdom.renown.capitalize()} **{kingdom.fame}** · Unrest **{kingdom.unrest}**"


def stock_line(realm: Realm) -> str:
    stock = realm.kingdom.commodities
    return " · ".join(f"{kind.label}\u00a0**{stock[kind]}**/{storage(realm, kind)}" for kind in Commodity)


def warning_lines(realm: Realm) -> list[str]:
    if realm.kingdom.destroyed:
        return [f"⚠️ {bold('The kingdom was destroyed.')}"]
    cut_off = listed(realm.grid.in_reading_order(secondary_territory(realm)), most=6)
    crowded = listed((place.name for place in realm.own_settlements() if is_overcrowded(realm, place)), most=4)
    warnings = [
        deadline_warning(realm),
        "Anarchy: only Quell Unrest is allowed, and every check is one degree worse." if in_anarchy(realm) else "",
        cut_off and f"Secondary territory, cut off from the capital: {cut_off}.",
        crowded and f"Overcrowded: {crowded}.",
    ]
    return [f"⚠️ {plain(warning)}" for warning in warnings if warning]
