"""The GM describes hexes, and adds land or takes it away with all the usual consequences and no check."""

from msgspec.structs import replace

from rules.base.limits import MAX_FEATURES, MAX_HEXES
from rules.base.name_matching import clean_name, folded, means_nothing
from rules.base.refusal import NeedsForce, Refusal
from rules.base.terms import Terrain
from rules.base.wording import listed, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.hex_lookup import find_hexes, read_hexes, reads_as_hex
from rules.derived.hex_text import places
from rules.derived.known_groups import find_group, group_name, is_freehold
from rules.derived.terrain_features import (
    feature_text,
    fills_hex,
    is_meant,
    major_in_the_way,
    read_feature,
    read_terrains,
    split_features,
    with_feature,
)
from rules.gm.hex_fields import find_hex_field, set_hex_field
from rules.gm.hex_reports import explain_edits
from rules.gm.neighbours import absorb_group, confirm_capture, land_to_annex, neighbour_named, require_landholder
from rules.model.hexes import SAFE, Feature, FeatureKind, Hex
from rules.settlements.capital_and_freeholds import gain_settlement
from rules.territory.join_and_lose import join_hexes, lose_hexes

MOST_FEATURE_EDITS = 2000  # in one command: its hexes times its features


class DescribeHexes(Action, frozen=True, stored_as="DescribeHexes"):
    """What is left out stays as it is. A new hex is explored unless said otherwise."""

    hexes: str
    terrain: str = ""
    add: str = ""
    remove: str = ""
    name: str = ""
    secret: str = ""
    explored: bool | None = None
    hostile: bool | None = None
    force: bool = False
    reconnoitred: bool | None = None

    def apply(self, game: Game) -> None:
        before = self.edit(game)
        game.report.title = "The map changes"
        explain_edits(game, before, ignore_names=True)

    def edit(self, game: Game) -> dict[str, Hex | None]:
        """Changes the hexes without reporting it, and returns them as they were."""
        hexes = read_hexes(game, self.hexes, unexplored=True)
        if len(game.hexes.keys() | hexes) > MAX_HEXES:
            raise Refusal(f"A map holds at most {MAX_HEXES:,} hexes, and this would pass that.")
        removed, added, hidden = (split_features(typed, game) for typed in (self.remove, self.add, self.secret))
        if (edits := len(hexes) * (len(removed) + len(added) + len(hidden))) > MOST_FEATURE_EDITS:
            raise Refusal(
                f"That would add or remove {edits:,} features, and one command does {MOST_FEATURE_EDITS:,}. "
                "Name fewer hexes, or bring the map as a file with `/gm import`."
            )
        before = {hex_id: game.hexes.get(hex_id) for hex_id in hexes}
        self._lay_terrain(game, hexes)
        self._name(game, hexes)
        for typed in removed:
            _remove(game, hexes, typed)
        for features, is_hidden in ((added, False), (hidden, True)):
            for typed in features:
                add_feature(game, hexes, typed, hidden=is_hidden, force=self.force)
        self._mark(game, hexes)
        return before

    def _lay_terrain(self, game: Game, hexes: list[str]) -> None:
        if not self.terrain:
            if new := [hex_id for hex_id in hexes if hex_id not in game.hexes]:
                missing = (
                    "isn't on the map yet, so it needs" if len(new) == 1 else "aren't on the map yet, so they need"
                )
                raise Refusal(f"{listed(new)} {missing} a terrain: {listed(Terrain, 'or')}.")
            return
        terrains = read_terrains(self.terrain)
        for hex_id in hexes:
            game.hexes[hex_id] = replace(game.hexes.get(hex_id, Hex(terrains)), terrains=terrains)
            if game.hexes[hex_id].is_water and hex_id in game.settlements and not self.force:
                raise NeedsForce(f"{game.place(hex_id)} can't stand on open water. Add a lake instead")

    def _name(self, game: Game, hexes: list[str]) -> None:
        name = "" if not self.name or means_nothing(self.name) else clean_name(self.name)
        if name and len(hexes) > 1:
            raise Refusal("A name belongs to one hex. Name it in a command of its own.")
        if name and reads_as_hex(game, name):
            raise Refusal(f"{quoted(name)} would be mistaken for a hex's number. Choose a name with a word in it.")
        for hex_id in hexes if self.name else ():
            game.edit_hex(hex_id, name=name)

    def _mark(self, game: Game, hexes: list[str]) -> None:
        if self.explored is False and (held := [hex_id for hex_id in hexes if game.holds(hex_id)]):
            raise Refusal(f"The kingdom holds {places(game, held)}, which can't be unexplored. Use `/gm lose` first.")
        for hex_id in hexes:
            if self.explored is not None:
                game.edit_hex(hex_id, explored=self.explored)
            if self.reconnoitred is not None:
                game.edit_hex(hex_id, reconnoitred=self.reconnoitred)
            if self.hostile is not None:
                game.edit_hex(hex_id, **{"hostile": True} if self.hostile else SAFE)
        if held := [hex_id for hex_id in hexes if game.holds(hex_id) and not game.hexes[hex_id].reconnoitred]:
            raise Refusal(f"The kingdom holds {places(game, held)}, so that is reconnoitred. Use `/gm lose` first.")


def add_feature(game: Game, hexes: list[str], typed: str, *, hidden: bool = False, force: bool = False) -> None:
    """Adding a feature that is a secret reveals it; making an open one secret hides it."""
    if mark := find_hex_field(typed):
        set_hex_field(game, hexes, mark, typed, hidden=hidden)
        return
    named = read_feature(game, typed, complete=False)
    for hex_id in hexes:
        tile = game.hexes[hex_id]
        source, goal = ("features", "secret") if hidden else ("secret", "features")
        moving = [feature for feature in getattr(tile, source) if is_meant(named, feature)]
        game.edit_hex(hex_id, **{source: tuple(feature for feature in getattr(tile, source) if feature not in moving)})
        for feature in moving or [read_feature(game, typed)]:
            require_room(game, hex_id, feature, force)
            game.edit_hex(hex_id, **{goal: with_feature(getattr(game.hexes[hex_id], goal), feature)})


def require_room(game: Game, hex_id: str, feature: Feature, force: bool) -> None:
    tile = game.hexes[hex_id]
    if len(tile.features) + len(tile.secret) >= MAX_FEATURES:
        raise Refusal(f"{game.place(hex_id)} has {MAX_FEATURES} features, the most that a hex can list. Remove one.")
    if tile.is_water and feature.kind in (FeatureKind.ROAD, FeatureKind.FORT) and not force:
        raise NeedsForce(f"{game.place(hex_id)} is open water, which takes no {feature.kind}. Leave it out")
    hidden = (feature_text(game, old) for old in tile.secret if fills_hex(game, old) and not is_meant(feature, old))
    visible = major_in_the_way(game, hex_id, feature)
    rival = visible.name if visible else fills_hex(game, feature) and next(hidden, "")
    if rival and not force:
        raise NeedsForce(
            f"{game.place(hex_id)} already has a major feature: {rival}. A hex holds one, "
            f"so remove it before adding the {feature_text(game, feature)}"
        )


def _remove(game: Game, hexes: list[str], typed: str) -> None:
    if mark := find_hex_field(typed):
        for hex_id in hexes:
            game.edit_hex(hex_id, **{mark.field: mark.unset})
        return
    named = read_feature(game, typed, complete=False)
    for hex_id in hexes:
        tile = game.hexes[hex_id]
        kept = [tuple(old for old in held if not is_meant(named, old)) for held in (tile.features, tile.secret)]
        game.edit_hex(hex_id, features=kept[0], secret=kept[1])


class Annex(Action, frozen=True, stored_as="Annex"):
    hexes: str  # or a neighbour's name, for all of its land

    def apply(self, game: Game) -> None:
        claimed, whole = game.kingdom.claimed, neighbour_named(game, self.hexes)
        named = land_to_annex(game, whole) if whole else self._named_hexes(game)
        joining = [hex_id for hex_id in named if hex_id not in claimed]
        if not joining:
            raise Refusal("The kingdom already holds all of that. A freehold within it joins by `/gm settlement`.")
        game.report.title = f"{game.kingdom.name} annexes {group_name(game, whole) if whole else 'land'}"
        land = game.kingdom.affairs.land
        losers = dict.fromkeys(group_name(game, land[hex_id]) for hex_id in joining if hex_id in land)
        join_hexes(game, joining, f"annexed from {listed(losers)}" if losers else "annexed")
        for hex_id in joining:
            if hex_id in game.settlements:
                gain_settlement(game, game.settlements[hex_id], "annexed with its land")
        if whole:
            absorb_group(game, whole, "annexed")

    def _named_hexes(self, game: Game) -> list[str]:
        try:
            return find_hexes(game, self.hexes, unexplored=True)
        except Refusal:
            for key, group in game.kingdom.affairs.groups.items():
                if folded(group.name) == folded(self.hexes) and not is_freehold(game, key):
                    raise Refusal(
                        f"{group.name} holds no land. Give it some with `/gm group`, or name the hexes to annex."
                    ) from None
            raise


class LoseLand(Action, frozen=True, stored_as="LoseLand"):
    hexes: str
    to: str = ""  # the group that takes them

    def apply(self, game: Game) -> None:
        claimed = game.kingdom.claimed
        leaving = [hex_id for hex_id in read_hexes(game, self.hexes, unexplored=True) if hex_id in claimed]
        if not leaving:
            raise Refusal("The kingdom holds none of that. `/map` shows its land.")
        game.report.title = f"{game.kingdom.name} loses land"
        key = find_group(game, self.to) if self.to else ""
        if key:
            require_landholder(game, key)
        confirm_capture(game, leaving, by_a_group=bool(key))
        lose_hexes(game, leaving, f"lost to {group_name(game, key)}" if key else "lost", to=key)
