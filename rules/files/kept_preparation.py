"""Carries the GM's preparation over into an imported campaign, wherever the file has nothing in its place."""

from msgspec.structs import replace

from rules.base.limits import MAX_FEATURES, MAX_HEXES
from rules.base.structs import copied
from rules.book.secret_house_rules import house_rules_for_players, own_events
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, event_for_players
from rules.derived.known_groups import is_freehold
from rules.derived.leader_roles import player_roles
from rules.derived.ownership import owner_of
from rules.derived.story_events import coming_event_turn
from rules.derived.terrain_features import is_meant
from rules.files.campaign_validation import is_sound
from rules.house.check_references import hex_tag_mistakes
from rules.house.entries_in_play import in_play_mistakes
from rules.leaders.assignment import role_held_by
from rules.model.battles import PlannedBattle, Setup
from rules.model.campaign import Campaign, HouseRules
from rules.model.events import PreparedEvent
from rules.model.hexes import Hex
from rules.model.leaders import Leader
from rules.model.secrecy_marks import Mark, marks_of, without_secrets


def with_preparation(file: Campaign, here: Realm, *, is_players_copy: bool) -> Campaign:
    """A copy of the file's campaign, with as much of what the GM has prepared here as fits it."""
    campaign = file.copy()
    if _keeps_rules(Realm(campaign), here, is_players_copy):
        campaign.house_rules = here.campaign.house_rules
    merged = Realm(campaign)
    campaign.notes += [note for note in here.campaign.notes if note not in file.notes]
    campaign.calendar = file.calendar or (here.campaign.calendar if _is_same_kingdom(merged, here) else None)
    if merged.grid == here.grid:  # on another grid, the same number is another place
        _keep_hexes(merged, here, is_players_copy)
        campaign.picture = file.picture or here.campaign.picture
    if _is_same_kingdom(merged, here):
        _keep_events(merged, here)
        _keep_players(merged, here)
        if merged.grid == here.grid:
            _keep_hidden_land(merged, here, file)
            if is_players_copy:
                _keep_hidden_armies(merged, here)
            _keep_battle_setups(merged, here)
    return campaign


def _is_same_kingdom(merged: Realm, here: Realm) -> bool:
    return here.founded and merged.founded and here.kingdom.name == merged.kingdom.name


def _keep_hexes(merged: Realm, here: Realm, is_players_copy: bool) -> None:
    for hex_id, tile in here.hexes.items():
        theirs = merged.hexes.get(hex_id)
        if theirs and (theirs.explored or not is_players_copy):  # a player's copy knows nothing of a hidden hex
            _keep_secrets(merged, hex_id, tile)
        elif is_players_copy or tile.has_secrets or not tile.explored:
            _keep_hidden(merged, hex_id, here)


def _keeps_rules(file: Realm, here: Realm, is_players_copy: bool) -> bool:
    """Whether this table's house rules stay: the file has only the players' view of them, or has none and fits them."""
    ours, theirs = here.campaign.house_rules, file.campaign.house_rules
    if file.grid != here.grid and any(hex_tag_mistakes(here.rules, file.grid)):
        return False
    is_players_view = is_players_copy and theirs == house_rules_for_players(ours, own_events(ours) - own_events(theirs))
    return is_players_view or (theirs == HouseRules() and not in_play_mistakes(file, here.rules))


def _with_secret_fields(theirs: Hex, ours: Hex) -> Hex:
    """Each secret field that the file leaves blank takes this table's value."""
    secret, blank = (name for name, mark in marks_of(Hex).items() if mark is Mark.SECRET), without_secrets(theirs)
    kept = {name: getattr(ours, name) for name in secret if getattr(theirs, name) == getattr(blank, name)}
    return replace(theirs, **kept)


def _keep_secrets(merged: Realm, hex_id: str, ours: Hex) -> None:
    """Adds this table's secrets to the imported hex, unless its terrain differs: it may then be from another map."""
    theirs = merged.hexes[hex_id]
    if not ours.has_secrets or ours.terrains != theirs.terrains:
        return
    listed = (*theirs.features, *theirs.secret)
    missing = (one for one in ours.secret if not any(is_meant(one, other) for other in listed))
    added = tuple(one for one in missing if is_sound(one, merged))[: max(0, MAX_FEATURES - len(listed))]
    tile = replace(_with_secret_fields(theirs, ours), secret=theirs.secret + added)
    if is_sound(tile, merged):
        merged.hexes[hex_id] = tile


def _keep_hidden(merged: Realm, hex_id: str, here: Realm) -> None:
    """Keeps a hex that the file lacks, as an unexplored one, with any freehold in it."""
    tile, settlement = replace(here.hexes[hex_id], explored=False), here.settlements.get(hex_id)
    if (hex_id in merged.hexes or len(merged.hexes) < MAX_HEXES) and is_sound(tile, merged):
        merged.hexes[hex_id] = tile
        if settlement and settlement.freehold and is_sound(settlement, merged):
            merged.settlements[hex_id] = settlement


def _keep_hidden_land(merged: Realm, here: Realm, file: Campaign) -> None:
    """A group that the file has too keeps its land in the hexes that the file knows nothing of."""
    ours, theirs = here.kingdom.affairs, merged.kingdom.affairs
    keys = {group.name: key for key, group in theirs.groups.items() if not is_freehold(merged, key)}
    for hex_id, holder in ours.land.items():
        key = keys.get(ours.groups[holder].name)
        if key and hex_id not in file.hexes and not owner_of(merged, hex_id) and len(theirs.land) < MAX_HEXES:
            theirs.land[hex_id] = key


def _keep_hidden_armies(merged: Realm, here: Realm) -> None:
    """A player's copy has no unseen enemy or unknown army for hire, and no figures of an enemy not yet fought."""
    ours, theirs = here.campaign.forces, merged.campaign.forces
    known = campaign_for_players(here.campaign).forces
    theirs.made = max(theirs.made, ours.made)
    for whole, shown, kept in (
        (ours.armies, known.armies, theirs.armies),
        (ours.for_hire, known.for_hire, theirs.for_hire),
    ):
        for key, army in whole.items():
            in_file = kept.get(key)
            if in_file and in_file.enemy and not in_file.fought and in_file.name == army.name:
                kept[key] = replace(copied(army), hex=in_file.hex, garrison=in_file.garrison, seen=True, fought=False)
            elif key not in shown and key not in (*theirs.armies, *theirs.for_hire) and is_sound(army, merged):
                kept[key] = copied(army)


def _keep_battle_setups(merged: Realm, here: Realm) -> None:
    """Only the GM's setup of a battle is kept. That one is due, or follows a gambit, came of play."""
    plans = {plan.hex: plan for plan in merged.campaign.planned_battles}
    for ours in here.campaign.planned_battles:
        theirs = plans.get(ours.hex, PlannedBattle(ours.hex))
        if theirs.setup == Setup() != ours.setup and is_sound(kept := replace(theirs, setup=ours.setup), merged):
            plans[ours.hex] = kept
    merged.campaign.planned_battles = list(plans.values())


def _keep_events(merged: Realm, here: Realm) -> None:
    """Keeps the GM's planned events, and the secret place or subject that a player's copy leaves out of an event."""
    ours, events = here.kingdom.events, merged.kingdom.events
    for at, running in enumerate(events.running):
        whole = (one for one in ours.running if event_for_players(one) == running and is_sound(one, merged))
        events.running[at] = next(whole, running)
    if not events.plans:
        events.plans = [key for key in ours.plans if key in merged.rules.events]
    if not events.prepared:
        events.prepared = [_as_of(merged, here, one) for one in ours.prepared if is_sound(one, merged)]
    if not events.deadlines:
        events.deadlines = list(ours.deadlines)


def _as_of(merged: Realm, here: Realm, prepared: PreparedEvent) -> PreparedEvent:
    """In a file from before an Event phase, what has come since is still to come."""
    coming = coming_event_turn(merged)
    if prepared.came_in is None or prepared.came_in < coming or coming >= coming_event_turn(here):
        return prepared
    had_begun = prepared.turn is not None and prepared.turn < coming
    return replace(prepared, came_in=coming - 1 if had_begun else None, misses=0)


def _keep_players(merged: Realm, here: Realm) -> None:
    """A member keeps each leader whom nobody plays in the file, unless the file gives that role to another player."""
    leaders = merged.kingdom.leaders
    for role_here in player_roles(here):
        ours = here.kingdom.leaders[role_here]
        role = role_held_by(merged, ours) or role_here
        theirs = leaders.get(role)
        if theirs is None or theirs.player is None:
            character = theirs if theirs and theirs.name == ours.name else Leader(ours.name)
            leaders[role] = replace(character, player=ours.player, companion=ours.companion)
