"""War actions, terrain and the results of a battle. `rules.battles` plays them."""

from typing import Literal

from rules.base.structs import Value
from rules.base.terms import Skill
from rules.book.entry import Outcomes
from rules.book.ranges import Few, Positive, SumSteps
from rules.model.armies import ArmyType, Strike
from rules.model.battle_record import Affliction, MarkKind
from rules.model.secrecy_marks import Public

Whom = Literal["self", "target"]
# "next" lasts until the acting army's next turn starts, and "targets-next" until the target's.
Until = Literal["next", "targets-next", "this-turn", "end-of-next"]


class _Step(Value, frozen=True, tag_field="do"):
    pass


class Damage(_Step, frozen=True, tag="damage"):
    amount: Public[Few]


class Heal(_Step, frozen=True, tag="heal"):
    amount: Public[Few]


class Adjust(_Step, frozen=True, tag="adjust"):
    condition: Public[Affliction]
    by: Public[int]
    on: Public[Whom] = "target"


class Impose(_Step, frozen=True, tag="impose"):
    """A condition that ends by itself, which never lowers one that the army has."""

    mark: Public[MarkKind]
    value: Public[Few] = 0
    on: Public[Whom] = "target"
    until: Public[Until] = "next"
    mutual: Public[bool] = False  # it counts only between the acting army and its target


StepName = Literal[
    "close-in", "charge", "flank", "flank-freely", "ambush", "break-free", "retreat", "rally", "flounder",
    "relieve", "relieve-all", "shell-one", "shell-two",
]  # fmt: skip


class Named(_Step, frozen=True, tag="named"):
    """A function in `rules.battles.steps`, for what the others can't express."""

    name: Public[StepName]


Step = Damage | Heal | Adjust | Impose | Named
Steps = tuple[Step, ...]
# Whom an action can be aimed at: `rules.battles.moves` has a function for each.
Aim = Literal[
    "enemy", "strike", "army-strike", "outflanked", "fortification", "approach", "flank", "holder", "rally", "retreat",
    "patient", "relief", "ambush", "salvo", "nobody", "reaction",
]  # fmt: skip


class WarAction(Value, frozen=True, kw_only=True):
    name: Public[str]
    gist: Public[str] = ""  # what a success gives, to follow its chance on a button
    summary: Public[str]
    cost: Public[Few] = 1  # in actions
    basic: Public[bool] = False  # every army has it; the others come from tactics
    types: Public[tuple[ArmyType, ...]] = tuple(ArmyType)
    check: Public[Literal["", "attack", "maneuver", "morale", "scouting"]] = ""  # with none, it always succeeds
    maneuver: Public[bool] = False  # it has the Maneuver trait although it rolls nothing
    aim: Public[Aim] = "enemy"
    strikes: Public[tuple[Strike, ...]] = ()
    shots: Public[Few] = 1  # that a ranged Strike uses
    dc: Public[Positive | None] = None  # in place of the target's
    critical_success: Public[Steps] = ()
    success: Public[Steps] = ()
    failure: Public[Steps] = ()
    critical_failure: Public[Steps] = ()

    @property
    def steps(self) -> tuple[Steps, Steps, Steps, Steps]:
        """Indexed by degree."""
        return self.critical_failure, self.failure, self.success, self.critical_success


class FieldFeature(Value, frozen=True, kw_only=True):
    """Terrain, light or weather. Its modifiers are circumstance ones."""

    name: Public[str]
    summary: Public[str]
    scouting: Public[int] = 0
    maneuver: Public[int] = 0
    ranged: Public[int] = 0
    distance: Public[int] = 0  # the penalty for distance, where it is worse than usual
    cover: Public[Literal[0, 1, 2]] = 0  # see `rules.model.battles.Weather`


class BattleResult(Value, frozen=True):
    skill: Public[Skill]
    outcomes: Public[Outcomes]


class Battles(Value, frozen=True):
    actions: Public[dict[str, WarAction]]
    variants: Public[dict[str, WarAction]]  # which settings put in the place of an action
    features: Public[dict[str, FieldFeature]]
    victory: Public[BattleResult]
    defeat: Public[BattleResult]
    xp: Public[SumSteps]  # by an enemy's level less the kingdom's
    counters: Public[dict[str, str]]  # a kind of army, and the kind that it has the better of
    stall_rounds: Public[Positive]  # with no damage done, after which a battle is a draw
    most_rounds: Public[Positive]
