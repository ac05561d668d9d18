"""A battle as it stands. It has every figure that it needs, so it can be played and simulated with no kingdom."""

from enum import auto
from typing import Literal

from msgspec import field

from rules.base.structs import State, Value
from rules.base.terms import Term
from rules.model.armies import ArmyType, Gambit, Garrison
from rules.model.battle_record import Beat, MarkKind
from rules.model.secrecy_marks import Public

Champion = Literal["", "awaited", "won", "lost"]
# What a tactic does in a battle, besides its bonuses and war actions.
Knack = Literal["engines", "explosive-shot", "flaming-shot", "pressure", "reckless"]


class Outcome(Term):
    VICTORY = auto()
    DEFEAT = auto()
    DRAW = auto()


class StrikeBonus(Value, frozen=True):
    usual: Public[int]
    against: Public[dict[ArmyType, int]] = {}  # in place of `usual`
    ambush: Public[int] = 0  # what Ambush adds, which another status bonus may lessen


class Totals(Value, frozen=True):
    """An army's statistics with its gear and tactics, before any condition."""

    ac: Public[int]
    maneuver: Public[int]
    morale: Public[int]
    melee: Public[StrikeBonus | None] = None
    ranged: Public[StrikeBonus | None] = None
    extras: Public[dict[str, int]] = {}  # added for one use: see `rules.book.armies.BonusTarget`
    ranged_dc: Public[int] = 0


class Weather(Value, frozen=True):
    """The terrain, light and weather together, as one army feels them."""

    scouting: Public[int] = 0
    maneuver_bonus: Public[int] = 0
    maneuver_penalty: Public[int] = 0
    ranged: Public[int] = 0
    distance: Public[int] = -5
    # 1 if distant armies are concealed, and 2 if all are, with the distant ones undetected.
    cover: Public[int] = 0  # as it hides this army
    murk: Public[int] = 0  # as it hides this army's targets from it


class Profile(Value, frozen=True, kw_only=True):
    """The figures that no move changes."""

    type: Public[ArmyType]
    level: Public[int]
    scouting: Public[int]
    whole: Public[Totals]
    bloodied: Public[Totals]  # at or below its Rout Threshold
    max_hp: Public[int]
    rout_threshold: Public[int | None] = None
    shots: Public[int] = 0  # at the start
    actions: Public[tuple[str, ...]] = ()  # the war actions that it knows, reactions too
    knacks: Public[tuple[Knack, ...]] = ()
    weather: Public[Weather] = Weather()
    water: Public[int] = 0  # to AC, for defending a settlement with water borders
    magic: Public[int] = 0  # to its checks, from great magic


class Mark(Value, frozen=True):
    """A condition that ends by itself.

    Besides the named ones: `exposed` is outflanked for the next melee Strike of `by`; `guarded` is an item bonus
    to AC, and `shielded` a circumstance one; `suppressed` can't react to Maneuver actions; and `momentum` adds to its
    next action, if that attacks any army but `against`.
    """

    kind: Public[MarkKind]
    last_turn: Public[int]  # as `Battle.turn` counts
    by: Public[int]  # the army that caused it
    value: Public[int] = 0
    against: Public[int | None] = None  # it counts only against this army


class Fighter(State):
    """An army in a battle. Others are named by their index in `Battle.fighters`."""

    army: Public[str]  # its key in `Forces.armies`
    name: Public[str]
    enemy: Public[bool]
    profile: Public[Profile]
    hp: Public[int]
    shots: Public[int] = 0
    potions: Public[int] = 0
    # The lasting values. `rules.battles.figures.value_of` counts the passing ones too.
    shaken: Public[int] = 0
    weary: Public[int] = 0
    mired: Public[int] = 0
    pinned: Public[bool] = False  # whatever its mired value
    fort: Public[int | None] = None  # an index in `Battle.forts`, while it is fortified
    edge: Public[int] = 0  # to its initiative, from an Offensive Gambit
    initiative: Public[int] = 0
    first_round: Public[int] = 1  # in which it has a turn: later for one that arrives during the battle
    engaged: Public[tuple[int, ...]] = ()  # defeated armies too, which no longer hold it
    marks: Public[tuple[Mark, ...]] = ()
    distant: Public[bool] = False
    routed: Public[bool] = False
    gone: Public[Literal["", "fled", "destroyed", "withdrawn"]] = ""  # withdrawn: the GM moved or removed it
    reacted: Public[bool] = False
    reckless: Public[bool] = False
    steadfast: Public[bool] = False  # it makes no more rout checks
    treated: Public[bool] = False  # by Battlefield Medicine
    hurt: Public[bool] = False  # in this battle
    smitten: Public[bool] = False  # beaten by great magic, so worth no XP

    @property
    def is_standing(self) -> bool:
        """On the field and undefeated, though it may be routed."""
        return self.hp > 0 and not self.gone


class Fort(State):
    """A fortification that held an army when the battle began."""

    name: Public[str]
    enemy: Public[bool]
    garrison: Public[Garrison]  # of the armies in it
    ac: Public[int]
    max_hp: Public[int]
    hp: Public[int]


class Setup(Value, frozen=True):
    """What the GM says of a battle."""

    features: Public[tuple[str, ...]] = ()  # terrain, light and weather: keys in the rulebook's `battles.features`
    pcs: Public[tuple[str, ...]] = ()  # the armies in which a PC fights
    champion: Public[Champion] = ""  # how the PCs did against the enemy's
    magic: Public[int] = 0  # great magic's bonus to the kingdom's armies
    enemy_magic: Public[int] = 0
    gm_commands: Public[bool] = False  # the enemy, in place of the bot


class Battle(State):
    number: Public[int]  # counted from 1 in each campaign
    hex: Public[str]
    fighters: Public[list[Fighter]]  # in the order of initiative
    forts: Public[list[Fort]] = field(default_factory=list)
    setup: Public[Setup] = Setup()
    began_in: Public[int] = 0  # the kingdom's turn
    turn: Public[int] = 0  # the armies' turns so far, skipped ones too
    actions_left: Public[int] = 3
    attacked: Public[tuple[int, ...]] = ()  # the target of each Attack action this turn; -1 for a fortification
    ambushed: Public[int | None] = None  # the army against which this turn's first attack has Ambush's bonus
    moves: Public[int] = 0  # played so far, so that a button can say which moment it was for
    last_blood: Public[int] = 0  # the latest round in which anything took damage
    record: Public[list[Beat]] = field(default_factory=list)  # of this round
    last_record: Public[list[Beat]] = field(default_factory=list)  # of the round before, with its rout checks
    outcome: Public[Outcome | None] = None
    ending: Public[Literal["", "stall", "time", "halt"]] = ""  # why a draw was called
    kingdom_is_auto: Public[bool] = False  # the bot commands that side
    was_garrisoned: Public[bool] = False  # by the kingdom as it began, so that a sally doesn't change who defends

    @property
    def enemy_is_auto(self) -> bool:
        return not self.setup.gm_commands

    @property
    def round(self) -> int:
        return self.turn // len(self.fighters) + 1

    @property
    def up(self) -> int:
        """The index of the army whose turn it is."""
        return self.turn % len(self.fighters)


class PlannedBattle(Value, frozen=True):
    hex: Public[str]
    setup: Public[Setup] = Setup()
    gambit: Public[Gambit | None] = None
    is_due: Public[bool] = False  # it waits only for the battle before it. Otherwise it is the GM's notes for one
