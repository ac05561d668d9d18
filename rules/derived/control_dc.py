from rules.base.terms import Role
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.leader_roles import vacancy_counts

VACANT_RULER_DC = 2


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
