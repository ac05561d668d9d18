"""The GM's armies: enemies, specialized armies for hire, corrections to the kingdom's own, and spoils."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.armies.army_names import unused_army_name
from rules.armies.changes import change_hp, end_garrison, note_army, remove_army, set_condition
from rules.armies.figures import max_hp_of
from rules.armies.garrisons import open_shelters, places_in
from rules.armies.gear import bar_to_gear, gear_of, give_gear, take_gear, takes_no_gear
from rules.armies.recruit_army import TYPE_NAMES
from rules.armies.sightings import note_sighting
from rules.armies.train_army import bar_to_tactic, forget_tactic, learn_tactic
from rules.base.limits import MAX_ARMIES, MAX_ARMY_TACTICS, MAX_OTHER_ARMIES, MAX_SPOILS
from rules.base.name_matching import Names, folded, match, split_list
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, find_among, own_armies, profile_of, usual_level
from rules.derived.battle_lookup import is_in_battle
from rules.derived.hex_lookup import find_hex
from rules.derived.known_groups import find_group
from rules.gm.army_profiles import read_profile
from rules.model.armies import Army, ArmyCondition, ArmyType, Garrison

WHY = "the GM's ruling"
STATES = (*ArmyCondition, "fortified", "seen", "fought")  # what the condition option takes
_CONDITION = re.compile(r"(-?) *([^0-9]*?) *([0-9]{0,3})")


def every_army(realm: Realm) -> list[Army]:
    return [*all_armies(realm), *realm.campaign.forces.for_hire.values()]


def army_named(realm: Realm, name: str) -> Army | None:
    """Only by its key or its whole name, since any other name makes a new army."""
    return next((army for army in every_army(realm) if name == army.key or folded(name) == folded(army.name)), None)


def is_own(realm: Realm, army: Army) -> bool:
    return not army.enemy and army.key not in realm.campaign.forces.for_hire


class EditArmy(Action, frozen=True, stored_as="EditArmy"):
    """Adds an army, or changes the one of that name. A new one is the kingdom's, unless an enemy or a group's."""

    name: str
    type: str = ""
    level: int | None = None
    hex: str = ""
    enemy: bool | None = None
    hp: int | None = None
    condition: str = ""
    tactic: str = ""
    gear: str = ""
    figures: str = ""
    group: str = ""

    def apply(self, game: Game) -> None:
        if not (self.enemy or self.group or army_named(game, self.name)):
            _confirm_new_name(game, self.name)
        self.edit(game)

    def edit(self, game: Game) -> None:
        """Asks nothing, for a file's armies, which have a preview."""
        old = army_named(game, self.name)
        if old and self == EditArmy(self.name):
            raise Refusal(f"Give an option to change {old.name}. `/army show` has its figures.")
        army = old or self._add(game)
        if old:
            self._change_standing(game, army)
        self._change_figures(game, army, is_new=not old)
        for typed in split_list(self.tactic):
            _edit_tactic(game, army, typed)
        for typed in split_list(self.gear):
            _edit_gear(game, army, typed)
        if self.hp is not None:
            if self.hp > (most := max_hp_of(game, army)):
                raise Refusal(f"{army.name} has {most} HP at most. For more, give the figures option `hp {self.hp}`.")
            change_hp(game, army, self.hp - army.hp, WHY)
        for typed in split_list(self.condition):
            _edit_condition(game, army, typed)
        if not game.report.changes:
            raise Refusal(f"{army.name} is already so, and nothing was changed.")
        _require_room(game)
        game.report.title = "The GM's word on an army"

    def _add(self, game: Game) -> Army:
        forces, name = game.campaign.forces, unused_army_name(self.name, every_army(game))
        if not game.founded and not self.enemy:
            raise Refusal("Before the founding, only an enemy army can be added. Give the enemy option.")
        home = None if self.enemy or not game.founded else game.kingdom.capital
        if not (hex_id := self._hex(game, ours=not self.enemy and not self.group) if self.hex else home):
            raise Refusal(f"No army is called {name}. To add it, give its hex too.")
        kind = match(self.type, TYPE_NAMES, "type of army") if self.type else ArmyType.INFANTRY
        army = Army(forces.next_key(), name, kind, hex_id, enemy=bool(self.enemy))
        army.group = find_group(game, self.group) if self.group else ""
        army.level = usual_level(game) if army.enemy else 1
        (forces.for_hire if army.group and not army.enemy else forces.armies)[army.key] = army
        if army.key in forces.for_hire:
            army.profile = profile_of(game, army)
        army.hp = max_hp_of(game, army)
        side = "the kingdom's" if is_own(game, army) else "enemy" if army.enemy else "for hire,"
        what = f"{army.name} stands in {game.place(hex_id)}"
        game.note(what, f"{side} {army.type}", hexes=[hex_id], secret=not is_own(game, army))
        return army

    def _hex(self, game: Game, *, ours: bool) -> str:
        hex_id = find_hex(game, self.hex, unexplored=True)
        if ours and not game.hexes[hex_id].explored:
            raise Refusal(f"{hex_id} is unexplored, so the kingdom's army can't stand there. Use `/gm explore` first.")
        if game.hexes[hex_id].is_water:
            raise Refusal(f"{hex_id} is open water, where no army stops. Pick a hex on land.")
        return hex_id

    def _change_standing(self, game: Game, army: Army) -> None:
        changes_side = self.enemy is not None and self.enemy != army.enemy
        if (self.hex or self.type or changes_side) and is_in_battle(game, army):
            raise Refusal(f"{army.name} is in a battle, so its hex, type and side can't change until that ends.")
        if self.group:
            army.group = find_group(game, self.group)
            note_army(game, army, "has a new group", WHY)
        if changes_side:
            _change_side(game, army)
        if self.type and (kind := match(self.type, TYPE_NAMES, "type of army")) != army.type:
            _change_type(game, army, kind)
        if self.hex and (hex_id := self._hex(game, ours=is_own(game, army))) != army.hex:
            end_garrison(game, army, "it moves")
            if army.seen and army.enemy:
                game.note(f"{army.name} leaves {game.place(army.hex)}", hexes=[army.hex])
            army.hex, army.seen = hex_id, False  # an enemy is seen again only if its new hex is watched
            game.note(f"{army.name} moves to {game.place(hex_id)}", WHY, hexes=[hex_id], secret=not is_own(game, army))

    def _change_figures(self, game: Game, army: Army, *, is_new: bool) -> None:
        if self.level is not None and not army.enemy and self.level != game.kingdom.level:
            raise Refusal("Only an enemy has a level of its own: the kingdom's armies have the kingdom's level.")
        if self.level is not None and army.enemy and (is_new or self.level != army.level):
            army.level = self.level
            note_army(game, army, f"is level {army.level}", WHY)
        if self.figures:
            is_basic = folded(self.figures) == "basic"
            with _hp_following_its_maximum(game, army):
                army.profile = None if is_basic else read_profile(profile_of(game, army), self.figures)
            note_army(game, army, "has new figures", self.figures)


def _confirm_new_name(game: Game, typed: str) -> None:
    """A slip in a secret enemy's name would otherwise give the kingdom an army of that name, for all to see."""
    if alike := Names(((army.name, army.name) for army in every_army(game)), "army").meant(typed):
        game.confirm(
            f"No army is called {quoted(typed)}. To change {listed(alike, 'or', most=3)}, give its whole name. "
            "Or is this a new army for the kingdom, which the players will see?",
            "Add a new army",
        )


def _change_side(game: Game, army: Army) -> None:
    if not game.founded:
        raise Refusal("Before the founding, every army is an enemy's.")
    was_own = is_own(game, army)
    if army.enemy and not game.hexes[army.hex].explored:
        raise Refusal(f"{army.name} is in an unexplored hex, where the kingdom's army can't stand. Move it first.")
    game.campaign.forces.for_hire.pop(army.key, None)
    game.campaign.forces.armies[army.key] = army
    army.enemy, army.commander, army.level = not army.enemy, None, usual_level(game)
    army.seen = army.fought = was_own
    note_army(game, army, "goes over to the enemy" if army.enemy else "joins the kingdom", WHY)


def _change_type(game: Game, army: Army, kind: ArmyType) -> None:
    """It loses the tactics and the gear that its new type can't have."""
    with _hp_following_its_maximum(game, army):
        army.type = kind
        note_army(game, army, f"is now {kind}", WHY)
        for key in [key for key in army.tactics if kind not in game.rules.tactics[key].types]:
            forget_tactic(game, army, key, f"it isn't for {kind}")
        for gear in gear_of(game, army) if takes_no_gear(game, army) else ():
            take_gear(game, army, gear, "engines of war take no gear", doses=army.potions)


@contextmanager
def _hp_following_its_maximum(realm: Realm, army: Army) -> Iterator[None]:
    """An unhurt army stays so."""
    was_whole = army.hp == max_hp_of(realm, army)
    yield
    army.hp = max_hp_of(realm, army) if was_whole else min(army.hp, max_hp_of(realm, army))


def _require_room(realm: Realm) -> None:
    ours = len(own_armies(realm))
    if ours > MAX_ARMIES or len(every_army(realm)) - ours > MAX_OTHER_ARMIES:
        raise Refusal(
            f"There is room for {MAX_ARMIES} of the kingdom's armies and {MAX_OTHER_ARMIES} others. Remove one."
        )


def _edit_tactic(game: Game, army: Army, typed: str) -> None:
    """The GM may go past its slots."""
    tactic = look_up(typed.removeprefix("-").strip(), game.rules.tactics, "tactic")
    if typed.startswith("-"):
        if tactic.key not in army.tactics:
            raise Refusal(f"{army.name} hasn't learned {tactic.name}, so it can't lose it.")
        forget_tactic(game, army, tactic.key, WHY)
    elif bar := bar_to_tactic(game, army, tactic):
        raise Refusal(bar)
    elif len(army.tactics) >= MAX_ARMY_TACTICS:
        raise Refusal(f"An army holds {MAX_ARMY_TACTICS} tactics at most. Take one away with - before its name.")
    else:
        learn_tactic(game, army, tactic, WHY)


def _edit_gear(game: Game, army: Army, typed: str) -> None:
    gear = look_up(typed.removeprefix("-").strip(), game.rules.gear, "gear")
    if typed.startswith("-"):
        take_gear(game, army, gear, WHY)
    elif bar := bar_to_gear(game, army, gear):
        raise Refusal(bar)
    else:
        give_gear(game, army, gear, WHY)


def _edit_condition(game: Game, army: Army, typed: str) -> None:
    """`weary 2`, `lost`, or either `-weary` or `weary 0` to end it."""
    if not (found := _CONDITION.fullmatch(typed)):
        raise Refusal(f"{quoted(typed)} isn't a condition. Write it like weary 1, or weary 0 to end it.")
    state = match(found[2], {state: str(state) for state in STATES}, "condition")
    value = 0 if found[1] else int(found[3] or 1)
    if state in ("seen", "fought"):
        _reveal(game, army, state, bool(value))
    elif state != "fortified":
        set_condition(game, army, ArmyCondition(state), value, WHY)
    elif not value:
        end_garrison(game, army, WHY)
    elif not army.garrison:
        _fortify(game, army)


def _fortify(game: Game, army: Army) -> None:
    """An enemy can dig a Trench anywhere."""
    places, shelter = places_in(game, army.hex), open_shelters(game, army)[0]
    if not (places or army.enemy):
        raise Refusal(f"{army.hex} has no settlement, Refuge, Work Site, fort or stronghold to garrison.")
    army.garrison = Garrison(places[0] if places else "fort", shelter.kind.key, shelter.site)
    note_army(game, army, "is fortified", shelter.label)


def _reveal(game: Game, army: Army, state: str, holds: bool) -> None:
    if not army.enemy:
        raise Refusal(f"{army.name} isn't an enemy, and only an enemy is seen or fought.")
    if holds and not game.hexes[army.hex].explored:
        raise Refusal(f"{army.name} is in an unexplored hex, where the players can't see it. Use `/gm explore` first.")
    was_seen = army.seen
    army.seen = holds or (army.seen and state == "fought")
    army.fought = holds if state == "fought" else army.fought and holds
    if army.seen and not was_seen:
        note_sighting(game, army)
    else:
        game.note(f"{army.name} counts as {'' if holds else 'not '}{state}", WHY, secret=True)


class RemoveArmy(Action, frozen=True, stored_as="RemoveArmy"):
    name: str

    def apply(self, game: Game) -> None:
        if not (armies := every_army(game)):
            raise Refusal("There is no army to remove. `/gm army` adds one.")
        army = find_among(self.name, armies)
        if is_in_battle(game, army):
            raise Refusal(f"{army.name} is in a battle. Give it 0 HP, or remove it once the battle has ended.")
        game.report.title = "The GM's word on an army"
        if game.campaign.forces.for_hire.pop(army.key, None):
            game.note(f"{army.name} is no longer for hire", WHY, secret=True)
        else:
            remove_army(game, army, "is gone", WHY)


class GrantSpoils(Action, frozen=True, stored_as="GrantSpoils"):
    """Gear for Outfit Army to hand out. `-` before its name takes it back."""

    gear: str

    def apply(self, game: Game) -> None:
        forces, gear = game.campaign.forces, look_up(self.gear.removeprefix("-").strip(), game.rules.gear, "gear")
        game.report.title = "The spoils of war"
        if self.gear.startswith("-"):
            if gear.key not in forces.spoils:
                raise Refusal(f"The spoils hold no {gear.name}. `/army show` lists them.")
            forces.spoils.remove(gear.key)
            game.note(f"The spoils lose {gear.name}", WHY)
            return
        if gear.level > forces.spoils_level:
            raise Refusal(
                f"Spoils of level {gear.level} need an enemy of that level defeated in the latest battle. "
                "To give an army gear outright, use `/gm army`."
            )
        if len(forces.spoils) >= MAX_SPOILS:
            raise Refusal(f"There is room for {MAX_SPOILS} spoils. Take one back with - before its name.")
        forces.spoils.append(gear.key)
        game.note(f"The spoils include {gear.name}", "`/army outfit` hands it out, free")
