"""Time zones, by their name, their city or what people call them."""

from zoneinfo import available_timezones

from rules.naming import folded, match
from rules.refusal import Refusal

# Someone who types EST means the clock in New York all year, though the zone of that name has no summer time.
_NICKNAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt etcutc",
}
# The Etc zones are left out because their signs are the reverse of what anybody expects.
_PLACES = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
_ZONES = {folded(zone): zone for zone in (*_NICKNAMES, *_PLACES)}
_CITIES = {zone.rpartition("/")[2].replace("_", " "): zone for zone in reversed(_PLACES)}
_KNOWN = _ZONES | {word: zone for zone, words in _NICKNAMES.items() for word in words.split()}


def read_zone(typed: str) -> str:
    if zone := _KNOWN.get(folded(typed)):
        return zone
    try:
        return _CITIES[match(typed.rpartition("/")[2], {city: city for city in _CITIES}, "time zone")]
    except Refusal as unknown:
        raise Refusal(f"{unknown} Type a large city on your clock, and pick it from the list.") from None


def zones_like(typed: str) -> list[str]:
    """The best match first. With nothing typed, the commonest."""
    wanted = folded(typed)
    found = [zone for spelling, zone in _ZONES.items() if wanted in spelling]
    found.sort(key=lambda zone: not folded(zone.rpartition("/")[2]).startswith(wanted))
    return list(dict.fromkeys([_KNOWN[wanted], *found] if wanted in _KNOWN else found))
