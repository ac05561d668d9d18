"""What the GM has prepared in one campaign that another lacks, in words."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.dates import date_of
from rules.derived.known_groups import is_freehold
from rules.derived.leader_roles import identity, leader_text, player_roles
from rules.derived.ownership import neighbours_land, owner_of
from rules.house.differences import differences
from rules.model.battles import Setup
from rules.model.campaign import HouseRules
from rules.model.hexes import Hex

_LAND = attrgetter("terrains", "features", "name")


def missing_preparation(here: Realm, other: Realm) -> dict[str, list[str]]:
    """The names of what `here` has and `other` lacks, under a heading for each kind."""
    draft = here.campaign.draft
    found = {
        "Notes": [quoted(note) for note in here.campaign.notes if note not in other.campaign.notes],
        "House rules": list(_rules(here, other)),
        "The founding under way": [draft.name] if draft and draft != other.campaign.draft else [],
        "The map's picture": list(_picture(here, other)),
        "The calendar": [date_of(here, here.turn)]
        if here.campaign.calendar not in (None, other.campaign.calendar)
        else [],
        "Freeholds": [
            place.name for key, place in here.settlements.items() if place.freehold and key not in other.settlements
        ],
    }
    armies, setups = _other_armies(other), _setups(other)
    found["Enemies, and armies for hire"] = [name for name in _other_armies(here) if name not in armies]
    found["Battles set up"] = [here.place(at) for at, it in _setups(here).items() if setups.get(at) != it]
    for hex_id, tile in here.hexes.items():
        for kind in _of_a_hex(tile, other.hexes.get(hex_id)):
            found.setdefault(kind, []).append(here.place(hex_id))
    if here.founded:
        found |= _of_the_kingdom(here, other)
    return {kind: things for kind, things in found.items() if things}


def _other_armies(realm: Realm) -> list[str]:
    forces = realm.campaign.forces
    return [
        *(army.name for army in forces.armies.values() if army.enemy),
        *(it.name for it in forces.for_hire.values()),
    ]


def _setups(realm: Realm) -> dict[str, Setup]:
    return {plan.hex: plan.setup for plan in realm.campaign.planned_battles if plan.setup != Setup()}


def _picture(here: Realm, other: Realm) -> Iterator[str]:
    ours, theirs = here.campaign.picture, other.campaign.picture
    if ours and not (theirs and theirs.digest == ours.digest):
        yield f"{ours.size[0]:,} × {ours.size[1]:,} pixels"


def _rules(here: Realm, other: Realm) -> Iterator[str]:
    if here.campaign.house_rules in (other.campaign.house_rules, HouseRules()):
        return
    changes = [difference.what for difference in differences(here.rules, other.rules)]
    if here.rules.preset != other.rules.preset:
        changes = [f"the preset {here.rules.preset}"]
    yield from changes or ["the file's wording and comments"]


def _of_a_hex(ours: Hex, theirs: Hex | None) -> Iterator[str]:
    if ours == theirs:
        return
    if theirs is None:
        yield "Explored hexes" if ours.explored else "Hidden hexes"
        theirs = Hex(ours.terrains)
    elif not ours.explored and _LAND(ours) != _LAND(theirs):
        yield "Hidden hexes"
    if ours.notes not in ("", theirs.notes):
        yield "Notes on hexes"
    if ours.danger_level not in (None, theirs.danger_level):
        yield "Danger levels"
    if any(feature not in (*theirs.features, *theirs.secret) for feature in ours.secret):
        yield "Secret features"


def _of_the_kingdom(here: Realm, other: Realm) -> dict[str, list[str]]:
    ours, theirs = here.kingdom, other.campaign.kingdom
    played = {(leader.player, identity(leader)) for leader in theirs.leaders.values()} if theirs else set()
    groups = {group.name for group in theirs.affairs.groups.values()} if theirs else set()
    planned = theirs.events.plans if theirs else []
    prepared = [replace(one, came_in=None, misses=0) for one in theirs.events.prepared] if theirs else []
    deadlines = theirs.events.deadlines if theirs else []
    return {
        "Prepared events": [
            one.name for one in ours.events.prepared if replace(one, came_in=None, misses=0) not in prepared
        ],
        "Deadlines": [one.what for one in ours.events.deadlines if one not in deadlines],
        "Planned events": [here.rules.events[key].name for key in ours.events.plans if key not in planned],
        "Players' leaders": [
            leader_text(here, role)
            for role in player_roles(here)
            if (ours.leaders[role].player, identity(ours.leaders[role])) not in played
        ],
        "Groups": [
            one.name
            for key, one in ours.affairs.groups.items()
            if not is_freehold(here, key) and one.name not in groups
        ],
        "Neighbours' land": [
            f"{hex_id} ({ours.affairs.groups[key].name})"
            for key, hexes in neighbours_land(here).items()
            for hex_id in here.grid.in_reading_order(hexes)
            if not owner_of(other, hex_id)
        ],
    }
