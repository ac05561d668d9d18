"""Structures that are paid for over several turns: the limit on a payment, and what is still owed."""

from rules.core.realm import Realm
from rules.core.size import size_row
from rules.model.settlements import Building, Condition, Project, Settlement


def payment_limit(realm: Realm) -> int | None:
    """The most RP that one structure takes in a turn, if the table's rules set a limit."""
    return 2 * size_row(realm).resource_die if realm.rules.variants.partial_construction else None


def building_of(settlement: Settlement, project: Project) -> Building | None:
    wanted = (project.structure, project.site.lots, Condition.UNFINISHED)
    return next((it for it in settlement.buildings if (it.structure, it.lots, it.condition) == wanted), None)


def open_projects(settlement: Settlement) -> list[Project]:
    """A project lapses once its lots or its grid are gone, whatever took them."""
    return [
        project
        for project in settlement.projects
        if (building_of(settlement, project) if project.site.lots else project.site.grid < len(settlement.grids))
    ]


def next_payment(realm: Realm, project: Project) -> int:
    """What it takes in a later turn, if the treasury holds that much."""
    return min(most for most in (project.owed, payment_limit(realm), project.budget) if most is not None)


def due_projects(realm: Realm) -> list[tuple[Settlement, Project]]:
    """Those that take a payment this turn, the oldest first."""
    due = [
        (settlement, project)
        for settlement in realm.settlements.values()
        if settlement.projects and not settlement.freehold
        for project in open_projects(settlement)
        if project.begun < realm.turn
    ]
    return sorted(due, key=lambda entry: entry[1].begun)


def rp_due(realm: Realm) -> int:
    return sum(next_payment(realm, project) for _, project in due_projects(realm))
