"""A battle in play: its state, its rules and its dice."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.base.dice import Roller
from rules.book import Rulebook
from rules.book.battles import WarAction
from rules.model.battle_record import Beat
from rules.model.battles import Battle, Fighter

ACTIONS_A_TURN = 3
# The keys of the war actions that other rules name.
COUNTERATTACK, DISENGAGE, FALSE_RETREAT = "counterattack", "disengage", "false-retreat"
FEINT, GUARD, RALLY, RETREAT = "feint", "guard", "rally", "retreat"


class BattleRules(Struct, frozen=True):
    """The part of the rulebook that a battle needs, with the table's settings applied."""

    actions: Mapping[str, WarAction]
    counters: Mapping[str, str]
    cornered_armies_fight: bool
    anyone_can_batter: bool
    stall_rounds: int
    most_rounds: int


def rules_of_battle(rules: Rulebook) -> BattleRules:
    book, settings = rules.battles, rules.settings
    actions = dict(book.actions)
    if settings.plain_guard:
        actions[GUARD] = book.variants[GUARD]
    if settings.feint_is_maneuver:
        actions[FEINT] = replace(actions[FEINT], check="maneuver", aim="holder", strikes=())
    return BattleRules(
        actions,
        book.counters if settings.army_counters else {},
        settings.cornered_armies_fight,
        settings.anyone_can_batter,
        book.stall_rounds,
        book.most_rounds,
    )


class Fight:
    """It edits the battle in place. Armies go by their index in `fighters`."""

    def __init__(self, battle: Battle, rules: BattleRules, roller: Roller) -> None:
        self.battle = battle
        self.rules = rules
        self.roller = roller
        self.action_die: Callable[[], int] = lambda: roller(20)  # for a war action's own check, which a player may roll
        self.fighters = battle.fighters
        self._take_sides()
        self.up = battle.up
        self.beats: list[Beat] = []  # all that has happened through this object, in any round
        self.wounded: dict[int, tuple[bool, bool]] = {}  # by the action in play: whether each was shaken, and defeated

    @property
    def actor(self) -> Fighter:
        """The army whose turn it is."""
        return self.fighters[self.up]

    def note(self, beat: Beat) -> None:
        self.battle.record.append(beat)
        self.beats.append(beat)

    def add(self, fighter: Fighter) -> None:
        """It comes last in the order, from the next round. Each round grows by a turn, so turns are counted afresh."""
        battle, count = self.battle, len(self.fighters)

        def recounted(turn: int) -> int:
            return turn + turn // count

        fighter.first_round = battle.round + 1
        battle.turn = recounted(battle.turn)
        for other in self.fighters:
            other.marks = tuple(replace(it, last_turn=recounted(it.last_turn + 1) - 1) for it in other.marks)
        self.fighters.append(fighter)
        self._take_sides()

    def next_turn_of(self, index: int) -> int:
        count = len(self.fighters)
        return self.battle.turn + ((index - self.up) % count or count)

    def _take_sides(self) -> None:
        sides = [[index for index, it in enumerate(self.fighters) if it.enemy == enemy] for enemy in (False, True)]
        self.foes = [sides[not it.enemy] for it in self.fighters]  # of each army, the fallen too
        self.friends = [sides[it.enemy] for it in self.fighters]  # itself too
