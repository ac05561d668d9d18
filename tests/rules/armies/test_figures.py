import pytest

from rules.armies.figures import figures_of
from tests.support.armies import an_army, army_of
from tests.support.kingdoms import a_kingdom


def figures(level, kind="infantry", **fields):
    game = a_kingdom(level=level)
    return figures_of(game.realm, army_of(game, an_army(game, kind=kind, **fields)))


def totals(found):
    return {statistic: stack.total for statistic, stack in found.statistics.items()}


@pytest.mark.parametrize(
    ("kind", "level", "statistics", "others"),
    [
        ("infantry", 1, {"scouting": 7, "ac": 16, "maneuver": 4, "morale": 10, "melee": 9}, (15, 1, 4, 2, 0)),
        ("cavalry", 3, {"scouting": 9, "ac": 19, "maneuver": 12, "morale": 6, "melee": 12}, (18, 2, 4, 2, 0)),
        ("skirmishers", 5, {"scouting": 12, "ac": 20, "maneuver": 17, "morale": 11, "melee": 15}, (20, 1, 4, 2, 0)),
        ("siege", 7, {"scouting": 15, "ac": 25, "maneuver": 12, "morale": 18, "ranged": 18}, (23, 1, 6, 3, 5)),
    ],
)
def test_each_basic_army_has_its_published_figures_at_its_lowest_level(kind, level, statistics, others):
    found = figures(level, kind)

    assert totals(found) == statistics
    assert (
        found.recruitment_dc,
        found.consumption.total,
        found.max_hp.total,
        found.rout_threshold,
        found.shots,
    ) == others


def test_skirmishers_keep_their_adjustments_as_the_kingdom_gains_levels():
    found = figures(8, "skirmishers")

    assert totals(found) == {"scouting": 16, "ac": 25, "maneuver": 21, "morale": 15, "melee": 20}
    assert (found.max_hp.total, found.rout_threshold, found.consumption.total, found.slots) == (4, 2, 1, 3)
