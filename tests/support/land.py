"""Reading hexes and checks, and filling settlements, for tests of the land."""

from rules.base.terms import Side
from rules.checks.bare_check import RollCheck
from rules.derived.terrain_features import feature_text
from rules.model.settlements import Building, Grid

LOTS = [f"{block}{lot}" for block in "EBDFHACGI" for lot in "1234"]


def rolled(result):
    return next(change.check for change in result.report.changes if change.check)


def bonus_on(game, skill, hex_id=""):
    """The whole modifier of a bare check."""
    return rolled(game.play(RollCheck(skill, hex_id))).bonus


def features_in(game, hex_id):
    return [feature_text(game.realm, feature) for feature in game.campaign.hexes[hex_id].features]


def buildings(*structures):
    """Working structures, a lot each, filling one block before the next."""
    return [Building(structure, (lot,)) for structure, lot in zip(structures, LOTS, strict=False)]


def island(**fields):
    """The grids of a settlement with water on every side."""
    return [Grid(water=list(Side), **fields)]


def queued_events(game):
    return [event.event for event in game.kingdom.events.queued]


def said(result):
    return "\n".join(result.explained())


def page_text(pages):
    parts = [
        part
        for page in pages
        for part in (page.title, page.description, *(f"{field.name}\n{field.value}" for field in page.fields))
    ]
    return "\n".join(filter(None, parts)).replace("**", "").replace("\\", "")
