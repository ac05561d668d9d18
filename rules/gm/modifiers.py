"""The GM's own bonuses and penalties."""

import zlib

import msgspec

from rules.base.limits import MAX_GM_MODIFIERS
from rules.base.name_matching import Name, Names, clean_name, match, match_each
from rules.base.refusal import Refusal
from rules.base.terms import Ability, Skill, Step
from rules.core.action import Action
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex, split_places
from rules.derived.leader_roles import leader_names
from rules.engine.held_modifiers import duration_text, hold_modifier, modifier_text
from rules.model.modifiers import Modifier, ModifierType
from rules.model.turn import Phase

EVERY_CHECK = "all"
MOST_TARGETS = 10
LARGEST = 100
LONGEST = 1000
TYPES = {
    kind: kind.label
    for kind in (ModifierType.CIRCUMSTANCE, ModifierType.STATUS, ModifierType.ITEM, ModifierType.UNTYPED)
} | {ModifierType.DEGREE: "Degrees of success", ModifierType.ROLL_TWICE: "Roll twice"}
UPKEEP_TARGETS: dict[str, str] = {
    ModifierType.DICE.value: Name("Resource Dice", "Resource Die", "Dice", "Die", "RD"),
    ModifierType.CONSUMPTION.value: "Consumption",
}


def modifier_targets(realm: Realm) -> dict[str, str]:
    """What a modifier can be on, by its tag. A hex can be named too."""
    leaders = leader_names(realm) if realm.founded else {}  # a hex's feature can be prepared before the founding
    return (
        {EVERY_CHECK: "All checks", **UPKEEP_TARGETS}
        | {term.value: term.label for term in (*Ability, *Skill)}
        | {"event": "Events"}
        | {step.value: f"{step.label} activities" for step in Step if step is not Step.UPKEEP}
        | {f"leader:{role}": name for role, name in leaders.items()}
        | {key: activity.name for key, activity in realm.rules.activities.items()}
    )


def held_options(realm: Realm) -> list[Option]:
    """The kingdom's modifiers, the newest first. Several may share a reason, so each label gives the effect too."""
    return [
        Option(
            _fingerprint(held), Name(f"{held.source}: {modifier_text(realm, held)}", held.source), duration_text(held)
        )
        for held in reversed(realm.kingdom.modifiers)
    ]


class ImposeModifier(Action, frozen=True, stored_as="ImposeModifier"):
    """`turns` counts from the first turn that it can affect: the open turn for checks, or else the next Upkeep."""

    value: int
    to: str = ""
    type: str = ""
    turns: int | None = None
    why: str = ""

    def apply(self, game: Game) -> None:
        if not 0 < abs(self.value) <= LARGEST:
            raise Refusal(f"Give a value from −{LARGEST} to {LARGEST}, other than 0. To end a modifier, use lift.")
        if self.turns is not None and not 0 < self.turns <= LONGEST:
            raise Refusal(f"Give 1 to {LONGEST} turns, or leave that out and it lasts until it is lifted.")
        if len(game.kingdom.modifiers) >= MAX_GM_MODIFIERS:
            raise Refusal(
                f"The kingdom holds {MAX_GM_MODIFIERS} modifiers, the most that can be added to. Lift one first."
            )
        kind, to = self._aim(game)
        first = game.turn + (kind in UPKEEP_TARGETS or game.kingdom.turn.phase is Phase.OVER)
        last = None if self.turns is None else first + self.turns - 1
        source = clean_name(self.why, "reason", 80) if self.why else "the GM's ruling"
        game.report.title = "A new modifier"
        hold_modifier(game, Modifier(kind, self.value, source, to, first if kind in UPKEEP_TARGETS else 0, last))

    def _aim(self, realm: Realm) -> tuple[ModifierType, tuple[str, ...]]:
        parts = split_places(realm, self.to)
        hexes = [f"hex:{find_hex(realm, part)}" for part in dict.fromkeys(parts) if realm.grid.read(part)]
        named = ", ".join(part for part in parts if not realm.grid.read(part))
        tags = tuple(
            dict.fromkeys([*match_each(named, modifier_targets(realm), "skill, ability, activity or leader"), *hexes])
        )
        if len(tags) > MOST_TARGETS:
            raise Refusal(f"One modifier can name {MOST_TARGETS} things at most. Split it in two.")
        if UPKEEP_TARGETS.keys() & set(tags):
            if len(tags) > 1 or self.type:
                raise Refusal("Resource Dice and Consumption each take a modifier of their own, with no type.")
            return ModifierType(tags[0]), ()
        kind = match(self.type, TYPES, "modifier type") if self.type else ModifierType.CIRCUMSTANCE
        if kind is ModifierType.ROLL_TWICE and self.value < 0:
            raise Refusal("Rolling twice keeps the better die, so it can't be a penalty. Give it a value of 1.")
        return kind, () if EVERY_CHECK in tags else tags


class LiftModifier(Action, frozen=True, stored_as="LiftModifier"):
    modifier: str

    def apply(self, game: Game) -> None:
        held = {_fingerprint(modifier): modifier for modifier in game.kingdom.modifiers}
        if not held:
            raise Refusal("The kingdom holds no modifier to lift. Give a value to add one.")
        options = {option.key: option for option in held_options(game)}
        named = ((key, option.label) for key, option in options.items())
        names = Names(named, "modifier", lambda key: f"{options[key].label} {options[key].hint}")
        lifted = held.get(self.modifier) or held[names.find(self.modifier)]
        game.kingdom.modifiers.remove(lifted)
        game.report.title = "A modifier is lifted"
        game.note(f"The effect “{modifier_text(game, lifted)}” ends", lifted.source)


def _fingerprint(modifier: Modifier) -> str:
    """A key made from the modifier's content, so that a suggestion stays right after others are added or lifted."""
    return f"{zlib.crc32(msgspec.json.encode(modifier)):08x}"
