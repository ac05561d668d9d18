"""The GM's edits to groups, war, sailing, Heat and the treasury's debt."""

from rules.base.limits import MAX_GROUPS
from rules.base.name_matching import clean_name, folded
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.known_groups import is_freehold, known_groups
from rules.engine.held_modifiers import end_modifiers
from rules.engine.relations import (
    end_relations,
    end_trade_agreement,
    establish_relations,
    kept_group,
    make_trade_agreement,
)
from rules.gm.neighbours import edit_land
from rules.model.affairs import Group
from rules.territory.neighbours import free_all_land

NONE = "-"
_WHY = "the GM's word"


class EditGroup(Action, frozen=True, stored_as="EditGroup"):
    """A name that no group has makes a new one. Whatever is left out stays as it is."""

    name: str
    hex: str = ""
    dc: int | None = None  # 0 goes back to the Control DC
    relations: bool | None = None
    agreement: bool | None = None
    war: bool | None = None
    nation: bool | None = None
    rename: str = ""
    hexes: str = ""  # land that it gains, or after a minus sign, gives up

    def apply(self, game: Game) -> None:
        key = group_named(game, self.name) or _add_group(game, self.name)
        if is_freehold(game, key) and (self.hex or self.rename):
            raise Refusal("A freehold's name and hex are its settlement's. Change them with `/gm settlement`.")
        group = kept_group(game, key)
        self._describe(game, key, group)
        self._set_dealings(game, key, group)
        game.report.title = known_groups(game)[key].name
        if not game.report.changes:
            raise NothingChanges(f"That changes nothing about {game.report.title}. Give an option that differs.")

    def _describe(self, game: Game, key: str, group: Group) -> None:
        if self.rename:
            if group_named(game, self.rename) not in ("", key):
                raise Refusal(f"Another group is called {quoted(self.rename)}. Choose a different name.")
            before, group.name = group.name, clean_name(self.rename)
            game.note_change("Name", before, group.name, _WHY)
        if self.hex:
            group.hex = "" if self.hex == NONE else find_hex(game, self.hex, unexplored=True)
            hidden = bool(group.hex) and not game.hexes[group.hex].explored
            game.note(f"Its land is {game.place(group.hex) or 'off the map'}", secret=hidden)
        if self.hexes:
            edit_land(game, key, self.hexes, _WHY)
        if self.dc is not None:
            (game.settlements[key] if is_freehold(game, key) else group).negotiation_dc = self.dc or None
            game.note(f"Its Negotiation DC is {self.dc or 'the Control DC'}")
        if self.nation not in (None, group.nation):
            group.nation = not group.nation
            game.note("It answers to a nation, and can't pledge" if group.nation else "It answers to no nation")

    def _set_dealings(self, game: Game, key: str, group: Group) -> None:
        if self.agreement and self.relations is False:
            raise Refusal("A trade agreement needs diplomatic relations. Leave out one of the two options.")
        if (self.relations or self.agreement) and not group.relations:
            establish_relations(game, key, _WHY)
        if self.agreement and not group.trade_agreement:
            make_trade_agreement(game, key, _WHY)
        if self.agreement is False:
            end_trade_agreement(game, key, _WHY)
        if self.relations is False:
            end_relations(game, key, _WHY)
        if self.war not in (None, group.at_war):
            group.at_war = not group.at_war
            game.note(f"It is at {'war' if group.at_war else 'peace'} with the kingdom", _WHY)


class RemoveGroup(Action, frozen=True, stored_as="RemoveGroup"):
    name: str

    def apply(self, game: Game) -> None:
        key, kingdom = group_named(game, self.name), game.kingdom
        if not key:
            raise Refusal(f"There is no group called {quoted(self.name)}. Pick one from the list.")
        if is_freehold(game, key):
            raise Refusal("A freehold is a group for as long as its settlement stands, so it can't be removed here.")
        end_relations(game, key, "the group is gone")
        end_modifiers(game, lambda held: any(f"group:{key}" in way.split() for way in held.to), "the group is gone")
        free_all_land(game, key, "the group is gone")
        kingdom.locks = [lock for lock in kingdom.locks if lock.only != key]
        forces = game.campaign.forces
        forces.for_hire = {it.key: it for it in forces.for_hire.values() if it.group != key}
        for army in forces.armies.values():
            if army.group == key:
                army.group = ""
        game.report.title = kingdom.affairs.groups.pop(key).name
        game.note("The group is gone", _WHY)


class EditAffairs(Action, frozen=True, stored_as="EditAffairs"):
    war: bool | None = None
    sailing: bool | None = None
    heat: int | None = None
    debt: int | None = None

    def apply(self, game: Game) -> None:
        affairs, game.report.title = game.kingdom.affairs, f"The affairs of {game.kingdom.name}"
        if self.war is not None:
            affairs.at_war = self.war
            foes = any(group.at_war for group in known_groups(game).values())
            peace = "The kingdom is at war only with the groups marked so" if foes else "The kingdom is at peace"
            why = "war adds 1 Unrest in each Upkeep" if self.war or foes else "war no longer adds Unrest"
            game.note("The kingdom is at war" if self.war else peace, why)
        if self.sailing is not None:
            affairs.can_sail = self.sailing
            text = "The kingdom can sail" if self.sailing else "Sailing takes training in Boating, or a dock"
            game.note(text, "navigable water then serves as a road for trade")
        if self.heat is not None:
            game.note_change("Heat", affairs.heat, self.heat, _WHY)
            affairs.heat = self.heat
        if self.debt is not None:
            game.note_change("Debt in gp", affairs.debt, self.debt, _WHY)
            affairs.debt = self.debt
        if not game.report.changes:
            raise Refusal("Give at least one option: war, sailing, heat or debt.")


def group_named(realm: Realm, typed: str) -> str:
    """The key of the group with exactly this name, or "". A near miss may be meant as a new group."""
    groups = known_groups(realm)
    return next((key for key, group in groups.items() if typed == key or folded(typed) == folded(group.name)), "")


def _add_group(game: Game, typed: str) -> str:
    affairs, name = game.kingdom.affairs, clean_name(typed)
    if any(folded(place.name) == folded(name) for place in game.settlements.values()):
        raise Refusal(f"{name} is a settlement. It counts as a group only while it is a freehold in an explored hex.")
    if sum(not is_freehold(game, key) for key in affairs.groups) >= MAX_GROUPS:
        raise Refusal(f"A kingdom can know {MAX_GROUPS} groups at most. Remove one first.")
    affairs.groups_made += 1
    key = f"g{affairs.groups_made}"
    affairs.groups[key] = Group(name)
    game.note(f"The kingdom learns of {name}")
    return key
