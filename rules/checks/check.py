from collections.abc import Callable, Iterable
from typing import Literal

from rules.actor import Actor, roles_of
from rules.leaders.roles import vacancy_counts
from rules.model import Value
from rules.model.modifiers import Modifier
from rules.realm import Realm
from rules.registry import Registry
from rules.remembering import remembered
from rules.terms import Role, Skill
from rules.territory.extent import size_row

VACANT_RULER_DC = 2
Fortune = Literal["", "assurance", "supernatural-solution"]


class Check(Value, frozen=True):
    """A skill check that has yet to be rolled."""

    skills: tuple[Skill, ...]  # the best of these is used
    dc: int
    tags: frozenset[str] = frozenset()  # its skill and ability are added to these
    hexes: tuple[str, ...] = ()  # where it is aimed
    modifiers: tuple[Modifier, ...] = ()  # particular to this check
    fortune: Fortune = ""  # declared before the roll
    waived: str = ""  # the source of a modifier that doesn't count
    unpaid: tuple[float, ...] = ()  # by degree, the chance of a price that can't be paid, and so of a critical failure


Source = Callable[[Realm, Check], Iterable[Modifier]]
# Everything that can modify a check. A source may yield modifiers for other checks too: their `to` sorts them out.
SOURCES: Registry[Source] = Registry()
# Those that are the same whatever the check, and so are read once for a whole list of them.
STANDING_SOURCES: Registry[Callable[[Realm], Iterable[Modifier]]] = Registry()


def control_dc_parts(realm: Realm) -> list[tuple[int, str]]:
    kingdom = realm.kingdom
    parts = [(realm.rules.tables.control_dc[kingdom.level - 1], f"level {kingdom.level}")]
    if realm.rules.settings.size_modifier != "penalty" and (modifier := size_row(realm).modifier):
        parts.append((modifier, f"Size {len(kingdom.claimed)}"))
    if vacancy_counts(realm, Role.RULER):
        parts.append((VACANT_RULER_DC, "Ruler vacant"))
    return parts


@remembered
def control_dc(realm: Realm) -> int:
    return sum(value for value, _ in control_dc_parts(realm))


def leader_tags(realm: Realm, actor: Actor) -> list[str]:
    """What marks a check as this actor's own, if they play a leader."""
    return [f"leader:{role}" for role in roles_of(realm, actor)[:1]]
