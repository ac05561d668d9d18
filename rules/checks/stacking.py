"""Which of a check's modifiers count: of one type, only the best bonus and the worst penalty do."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from rules.derived.feat_benefits import FOCUSED
from rules.model.modifiers import Modifier, ModifierType

LAST_SHIFT = "last-shift"  # the key of a shift of degree that comes after every other
_STRONGEST_ONLY = {
    ModifierType.STATUS,
    ModifierType.FEAT,
    ModifierType.LEADERSHIP,
    ModifierType.CIRCUMSTANCE,
    ModifierType.ITEM,
    ModifierType.VACANCY,
}
_ADDED = {ModifierType.ABILITY, ModifierType.PROFICIENCY, ModifierType.UNTYPED}


class StackedModifiers(Struct, frozen=True):
    """Modifiers sorted into those that count and those that don't. `plus` returns a copy, so one can be shared."""

    total: int = 0
    added: tuple[Modifier, ...] = ()
    strongest: Mapping[tuple[ModifierType, bool], Modifier] = {}
    outdone: tuple[Modifier, ...] = ()
    shifts: tuple[Modifier, ...] = ()  # modifiers that shift the degree, in the order applied
    roll_twice: Modifier | None = None
    aid: Modifier | None = None  # Focused Attention, whether or not its bonus counts

    def plus(self, modifiers: Iterable[Modifier]) -> "StackedModifiers":
        total, added, strongest, outdone = self.total, self.added, dict(self.strongest), self.outdone
        shifts, twice, aid = self.shifts, self.roll_twice, self.aid
        for modifier in modifiers:
            kind, value = modifier.type, modifier.value
            if kind in _ADDED:
                total, added = total + value, (*added, modifier)
            elif kind in _STRONGEST_ONLY:
                if (rival := strongest.get(slot := (kind, value > 0))) is None:
                    total, strongest[slot] = total + value, modifier
                # Between equals, a lasting bonus counts, so that a single-use one is saved.
                elif (abs(value), rival.once) > (abs(rival.value), modifier.once):
                    total, strongest[slot], outdone = total + value - rival.value, modifier, (*outdone, rival)
                else:
                    outdone += (modifier,)
            elif kind is ModifierType.DEGREE:  # what worsens it, such as anarchy, comes first
                shifts = tuple(sorted((*shifts, modifier), key=lambda it: (it.key == LAST_SHIFT, it.value)))
            elif kind is ModifierType.ROLL_TWICE:
                twice = twice or modifier
            if modifier.key == FOCUSED:
                aid = aid or modifier
        return StackedModifiers(total, added, strongest, outdone, shifts, twice, aid)

    @property
    def counted(self) -> tuple[Modifier, ...]:
        """The modifiers that add up to `total`."""
        return (*self.added, *self.strongest.values())
