"""Battles for tests of the rules."""

from rules.battles.fight import Fight, rules_of_battle
from rules.battles.figures import bonus_and_dc
from rules.battles.moves import legal_moves
from rules.battles.muster import fit_armies, muster
from rules.battles.turns import end_army_turn, go_on, play_move
from rules.model.battle_record import Move, Rolled
from rules.model.battles import PlannedBattle, Setup
from tests.support.armies import an_army
from tests.support.kingdoms import CAPITAL, a_kingdom


def ours(name="Foot", kind="infantry", *tactics, **fields):
    return {"name": name, "kind": kind, "tactics": list(tactics), **fields}


def theirs(name="Foe", kind="infantry", *tactics, **fields):
    return ours(name, kind, *tactics, enemy=True, seen=True, **fields)


def at_war(*armies, level=1, rules="", scenario=None, **fields):
    """A kingdom with these armies in its capital's hex. Enemies have its level unless they are given one."""
    scenario = (scenario or a_kingdom(level=level, **fields)).house_rules(rules)
    for army in armies:
        an_army(scenario, **{"level": level, **army})
    return scenario


class Field:
    """A battle with no game round it. Its armies act in the order given, and each die must be asked for."""

    def __init__(self, *armies, setup=None, **options):
        realm = at_war(*armies, **options).realm
        self.battle = muster(realm, PlannedBattle(CAPITAL, setup or Setup()), fit_armies(realm, CAPITAL))
        self.dice = []
        self.fight = Fight(self.battle, rules_of_battle(realm.rules), lambda _: self.dice.pop(0))
        go_on(self.fight)

    def __getitem__(self, name):
        return self.battle.fighters[self.index(name)]

    def index(self, name):
        return next(index for index, fighter in enumerate(self.battle.fighters) if fighter.name == name)

    @property
    def up(self):
        return self.fight.actor.name

    def engage(self, name, *others):
        for other in others:
            self[name].engaged += (self.index(other),)
            self[other].engaged += (self.index(name),)
        return self

    def move(self, action, target=None, variant="", ally=None):
        aim = self.index(target) if isinstance(target, str) else target
        return Move(action, aim, variant, ally and self.index(ally))

    def can(self, *move, **options):
        return self.move(*move, **options) in legal_moves(self.fight)

    def actions(self):
        return {move.action for move in legal_moves(self.fight)}

    def figures(self, *move):
        """The bonus and the DC."""
        move = self.move(*move)
        return bonus_and_dc(self.fight, self.fight.up, self.fight.rules.actions[move.action], move)

    def play(self, *move, d20=(), **options):
        """Gives the rolls that followed, which must use exactly these dice."""
        assert self.can(*move, **options)
        return self._with(d20, lambda: play_move(self.fight, self.move(*move, **options)))

    def get(self, degree, *move, then=(), **options):
        """Plays with a die that gives this degree."""
        bonus, dc = self.figures(*move)
        die = (1, dc - bonus - 1, dc - bonus, 20)[degree]
        assert degree in (0, 3) or 1 < die < 20
        rolls = self.play(*move, d20=[die, *then], **options)
        assert rolls[0].degree == degree
        return rolls

    def end(self, turns=1, d20=()):
        return self._with(d20, lambda: [end_army_turn(self.fight) for _ in range(turns)])

    def _with(self, d20, act):
        self.dice[:] = [d20] if isinstance(d20, int) else d20
        self.fight.beats.clear()
        act()
        assert not self.dice
        return [beat for beat in self.fight.beats if isinstance(beat, Rolled)]
