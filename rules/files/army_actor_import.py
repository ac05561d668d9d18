"""Imports a Foundry army actor, by the steps that the GM would take with `/gm army`."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.armies.figures import figures_of, max_hp_of
from rules.armies.recruit_army import TYPE_NAMES
from rules.base.limits import MAX_ARMY_TACTICS
from rules.base.name_matching import clean_name, folded, match
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import listed, quoted, signed
from rules.book.armies import Tactic
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import level_of, profile_of
from rules.files.army_actor import ArmyActor, ArmyItem
from rules.files.army_import import ALREADY_HERE, sum_up
from rules.gm.armies import EditArmy, army_named, every_army, is_own
from rules.gm.army_profiles import read_profile, with_unique_tactic
from rules.model.armies import Army, ArmyCondition, GearSlot
from rules.model.doubts import Doubt

_SIDE, _ENEMY, _OURS, _FOR_HIRE = "side", "enemy", "ours", "hire:"
_MOST_SIDES = 25  # a menu's worth


class ImportArmyActor(Action, frozen=True, stored_as="ImportArmyActor"):
    """The file has no hex and no side. It is an enemy until the GM says otherwise, so that nothing is given away."""

    actor: ArmyActor
    hex: str = ""
    answers: dict[str, str] = {}

    def apply(self, game: Game) -> None:
        actor, side = self.actor, self.answers.get(_SIDE, _ENEMY)
        if not actor.name.strip():
            raise Refusal("That Foundry army has no name. Give it one there, and export it again.")
        name = clean_name(actor.name, "army's name")
        if army_named(game, name):
            raise NothingChanges(f"There is already an army called {quoted(name)}. {ALREADY_HERE}.")
        if not self.hex:
            raise Refusal("A Foundry army doesn't say where it stands. Give `/gm import` its `hex` too.")
        kind = match(actor.system.traits.type or "infantry", TYPE_NAMES, "type of army")
        group = side.removeprefix(_FOR_HIRE) if side.startswith(_FOR_HIRE) else ""
        enemy, level = side != _OURS and not group, actor.system.details.level.value
        EditArmy(name, kind, level if enemy else None, self.hex, enemy, group=group).edit(game)
        army = next(it for it in every_army(game) if it.name == name)
        unused = _Outfitter(game, army, actor).outfit()
        game.note(f"{name}'s figures", _figures_text(game, army), secret=True)
        sum_up(game, [army], unused)
        if len(sides := _sides(game)) > 1:
            game.report.doubts = [Doubt(_SIDE, "Whose army is it?", sides, side if side in sides else _ENEMY)]


def _sides(realm: Realm) -> dict[str, str]:
    if not realm.founded:
        return {_ENEMY: "An enemy's"}
    groups = list(realm.kingdom.affairs.groups.items())[: _MOST_SIDES - 2]
    hires = {_FOR_HIRE + key: f"For hire from {group.name}" for key, group in groups}
    return {_ENEMY: "An enemy's, kept secret", _OURS: "The kingdom's", **hires}


def _figures_text(realm: Realm, army: Army) -> str:
    figures = figures_of(realm, army, conditions=False)
    parts = [f"level {figures.level}", f"HP {army.hp}/{figures.max_hp.total}", f"rout {figures.rout_threshold}"]
    parts += (
        f"AC {stack.total}" if statistic == "ac" else f"{statistic.capitalize()} {signed(stack.total)}"
        for statistic, stack in figures.statistics.items()
    )
    profile = profile_of(realm, army)
    return ", ".join([*parts, *(realm.rules.tactics[key].name for key in profile.innate + profile.senses)])


class _Outfitter:
    """Gives a new army all that it can take of the actor, and lists the rest."""

    def __init__(self, game: Game, army: Army, actor: ArmyActor) -> None:
        self.game, self.army, self.actor, self.system = game, army, actor, actor.system
        self.basic = self.profile = profile_of(game, army)
        self.level = self.system.details.level.value or level_of(game, army)
        self.is_for_hire = not (army.enemy or is_own(game, army))
        self.unused: list[tuple[str, str]] = []

    def outfit(self) -> list[tuple[str, str]]:
        game, army = self.game, self.army
        self._list_gaps()
        for figure in self._figures():
            with self._or_unused(quoted(figure)):
                self.profile = read_profile(self.profile, figure)
        self.profile = replace(self.profile, offsets={key: it for key, it in self.profile.offsets.items() if it})
        to_learn = [key for item in self.actor.tactics if (key := self._sort_tactic(item))]
        army.profile = self.profile if self.is_for_hire or self.profile != self.basic else None
        army.hp = max_hp_of(game, army)
        for key in to_learn:
            with self._or_unused(game.rules.tactics[key].name):
                EditArmy(army.key, tactic=key).edit(game)
        for what, key in self._gear():
            with self._or_unused(what):
                if not key:
                    raise Refusal("These rules have no such gear.")
                EditArmy(army.key, gear=key).edit(game)
        if (hp := self.system.attributes.hp.value) is not None:
            EditArmy(army.key, hp=max(0, min(hp, army.hp))).edit(game)
        for effect in self.actor.effects:
            with self._or_unused(f"The effect {quoted(effect.name or effect.slug)}"):
                self._take_effect(effect)
        return list(dict.fromkeys(self.unused))

    @contextmanager
    def _or_unused(self, what: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.unused.append((what, str(refusal)))

    def _list_gaps(self) -> None:
        system, weapons, held = self.system, self.system.weapons, level_of(self.game, self.army)
        given = {
            f"level ({held})": system.details.level.value,
            f"type ({self.army.type})": system.traits.type or None,
            "Scouting": system.scouting,
            "AC": system.ac.value,
            "Maneuver": system.saves.maneuver,
            "Morale": system.saves.morale,
            "maximum HP": system.attributes.hp.max,
            "HP": system.attributes.hp.value,
            "Rout Threshold": system.attributes.hp.rout_threshold,
            "Consumption": system.consumption,
            "Strikes": weapons.melee or weapons.ranged,
        }
        if lacking := [what for what, figure in given.items() if figure is None]:
            self.unused.append((f"Not in the file: {listed(lacking, most=len(given))}", "a basic army's stand in"))
        if self.level != held:
            self.unused.append((f"Level {self.level}", f"it has the kingdom's level, {held}, and its figures follow"))
        if others := listed((quoted(item.name) for item in self.actor.other_items), most=5):
            self.unused.append((others, "only an army's tactics and effects are read from its items"))
        if self.actor.is_described:
            self.unused.append(("Its description", "an army has none here. `/gm note` can keep it"))

    def _figures(self) -> Iterator[str]:
        """As `/gm army` takes them. Foundry's are totals, and ours are offsets from the table of levels."""
        system, table, row = self.system, self.game.rules.warfare.levels, self.level - 1
        saves, hp = system.saves, system.attributes.hp
        high = self.basic.high_save
        if saves.maneuver is not None and saves.morale is not None:
            high = "maneuver" if saves.maneuver >= saves.morale else "morale"
        yield f"high {high}"
        totals = [("scouting", system.scouting, table.scouting[row]), ("ac", system.ac.value, table.ac[row])]
        for save, total in (("maneuver", saves.maneuver), ("morale", saves.morale)):
            totals.append((save, total, (table.high_save if save == high else table.low_save)[row]))
        if self.is_for_hire:  # any other's Recruitment DC may be left from a lower level, and is of no more use
            totals.append(("recruitment", system.recruitment_dc, table.dc_at(self.level)))
            yield f"level {self.level}"
        yield from (f"{name} {total - usual:+}" for name, total, usual in totals if total is not None)
        if hp.max is not None:
            yield f"hp {hp.max}"
        if hp.rout_threshold not in (None, (hp.max or self.basic.hp) // 2):
            yield f"rout {hp.rout_threshold}"
        if system.consumption is not None:
            yield f"consumption {system.consumption}"
        melee, ranged = system.weapons.melee, system.weapons.ranged
        if melee or ranged:
            yield "both" if melee and ranged else "melee" if melee else "ranged"

    def _sort_tactic(self, item: ArmyItem) -> str:
        """Gives the key of a tactic for the army to learn. Any other goes into its profile."""
        profile, tactic = self.profile, self._tactic(item)
        born_with = profile.innate + profile.senses
        if tactic and tactic.key in born_with and not tactic.repeatable:
            return ""
        has_slot = str(item.slot).isdecimal()
        # The GM's own army may have a tactic ahead of its level, which it couldn't learn.
        is_early = tactic and not is_own(self.game, self.army) and tactic.level > level_of(self.game, self.army)
        if tactic and has_slot and not is_early:
            return tactic.key
        with self._or_unused(quoted(item.name or item.slug)):
            if len(born_with + profile.unique_tactics) >= MAX_ARMY_TACTICS:
                raise Refusal(f"An army is born with {MAX_ARMY_TACTICS} tactics at most.")
            if not tactic:
                self.profile = with_unique_tactic(profile, item.name or item.slug)
                raise Refusal("These rules have no such tactic. It is kept by name, for you to apply.")
            if has_slot:
                self.profile = replace(profile, innate=(*profile.innate, tactic.key))
            else:
                self.profile = replace(profile, senses=(*profile.senses, tactic.key))
        return ""

    def _tactic(self, item: ArmyItem) -> Tactic | None:
        """Never by a near spelling, since a tactic of the army's own may be named much like one of ours."""
        names = folded(item.slug), folded(item.name)
        tactics = self.game.rules.tactics.values()
        return next((it for name in names for it in tactics if name in (folded(it.key), folded(it.name))), None)

    def _gear(self) -> Iterator[tuple[str, str]]:
        """Each piece in words, with the key of our gear like it, if there is any."""
        system, gear = self.system, self.game.rules.gear.values()
        held = {GearSlot.ARMOR: system.ac, GearSlot.MELEE: system.weapons.melee, GearSlot.RANGED: system.weapons.ranged}
        for slot, piece in held.items():
            if piece and piece.potency:
                found = (it.key for it in gear if (it.slot, it.bonus) == (slot, piece.potency))
                yield f"Its {slot} potency of {signed(piece.potency)}", next(found, "")
        for _ in range(system.resources.potions.value or 0):
            yield "A dose of potion", next((it.key for it in gear if not it.slot), "")

    def _take_effect(self, effect: ArmyItem) -> None:
        known = {*ArmyCondition, "fortified", "defeated"}
        if not (state := next((it for it in map(folded, (effect.slug, effect.name)) if it in known), None)):
            raise Refusal("It isn't a condition that outlasts a battle.")
        if state == "defeated":
            EditArmy(self.army.key, hp=0).edit(self.game)
        else:
            EditArmy(self.army.key, condition=f"{state} {max(0, effect.value)}").edit(self.game)
