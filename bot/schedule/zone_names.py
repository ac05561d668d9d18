"""What people call each time zone, besides its own name and its city."""

from collections.abc import Iterator
from importlib.resources import files
from zoneinfo import available_timezones

# The commonest come first, as they are suggested. Someone who types EST means the clock in New York all year, though
# the zone of that name has no summer time. A name that is given to several zones makes the bot ask which.
COMMON = {
    "America/New_York": "ET, EST, EDT, Eastern, Atlanta, Boston, Georgia, Miami, Ottawa, Philadelphia, Washington DC",
    "America/Chicago": "CT, CST, CDT, Central, Austin, Dallas, Houston, Minneapolis, Nashville, New Orleans, Texas",
    "America/Denver": "MT, MST, MDT, Mountain, Albuquerque, Colorado, Salt Lake City",
    "America/Los_Angeles": "PT, PST, PDT, Pacific, California, Las Vegas, San Diego, San Francisco, Seattle",
    "Europe/London": "UK, BST, British, Britain, United Kingdom, England, Scotland, Wales, Edinburgh, Glasgow",
    "Europe/Berlin": "CET, CEST, Central European, Cologne, Frankfurt, Hamburg, Munich",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Australia/Sydney": "AEST, AEDT, AET, Australian Eastern",
    "UTC": "GMT, Etc/UTC, Greenwich Mean, Universal",
    "Asia/Kolkata": "IST, Bangalore, Bengaluru, Chennai, Delhi, New Delhi, Mumbai",
    "America/Sao_Paulo": "BRT, Brasilia, Rio de Janeiro",
    "Pacific/Auckland": "NZ, NZST, NZDT, Christchurch, Wellington",
    "Asia/Tokyo": "JST, Kyoto, Osaka",
    "Asia/Shanghai": "Beijing, Guangzhou, Shenzhen",
    "Europe/Moscow": "MSK",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/Anchorage": "AKST, AKDT",
    "Pacific/Honolulu": "HST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Perth": "AWST",
    "Australia/Brisbane": "",
    "Africa/Johannesburg": "SAST, Cape Town",
    "Asia/Dubai": "Abu Dhabi",
    "Asia/Bangkok": "ICT",
    "America/Phoenix": "",
    "Europe/Dublin": "IST, Irish",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "America/Puerto_Rico": "AST",
    "America/St_Johns": "NST, NDT",
    "America/Vancouver": "Victoria",
    "America/Edmonton": "Calgary",
    "Europe/Lisbon": "WET, Western European",
    "Europe/Madrid": "Barcelona",
    "Europe/Rome": "Milan",
    "Asia/Seoul": "KST, South Korea",
    "Asia/Singapore": "SGT",
}
# The Etc zones are left out because their signs are the reverse of what anybody expects.
_PLACES = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))


def zone_names() -> dict[str, list[str]]:
    """The other names of every zone: the commonest first, then each country's, then those that are only old names."""
    countries = dict(_rows("iso3166.tab"))
    country_of = {zone: countries[code] for code, _, zone, *_ in _rows("zone.tab") if zone in _PLACES}
    names = {}
    for zone in dict.fromkeys([*COMMON, *country_of, *_PLACES]):
        city = zone.rpartition("/")[2].replace("_", " ")
        names[zone] = list(filter(None, [city, *COMMON.get(zone, "").split(", "), country_of.get(zone)]))
    return names


def _rows(table: str) -> Iterator[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(table).read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))
