"""Every command, button and autocomplete that the benchmarks know, on a kingdom at each of its limits."""

import logging
from contextlib import suppress
from itertools import count, islice
from unittest.mock import AsyncMock

from msgspec.structs import replace

from rules.base.limits import MAX_FEATURES, MAX_GM_EVENTS, MAX_GM_MODIFIERS, MAX_GROUPS, MAX_NOTES
from rules.base.name_matching import MAX_NAME, MAX_TEXT
from rules.base.terms import Role, Skill
from rules.files.campaign_validation import mistakes_in
from rules.model.affairs import Group
from rules.model.events import RunningEvent, Story
from rules.model.hexes import Boon, Feature, FeatureKind
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier, ModifierType
from tests.benchmarks.cases import BULK, CASES
from tests.benchmarks.completions import completion_cases
from tests.benchmarks.kingdoms import large_kingdom
from tests.benchmarks.sitting import NotPossible, Sitting

SETTLEMENTS = 200
TEXT = ("*_~`|" * MAX_TEXT)[:MAX_TEXT]  # every character doubles when it is escaped


def kingdom_at_its_limits():
    game, names = large_kingdom(), (f"{number}{TEXT}"[:MAX_NAME] for number in count())
    campaign, kingdom = game.campaign, game.kingdom
    kingdom.name, campaign.notes = next(names), [TEXT] * (MAX_NOTES - 1)
    kingdom.leaders = {role: Leader(next(names), seat) for seat, role in enumerate(Role, 1)}
    for hex_id, tile in campaign.hexes.items():
        campaign.hexes[hex_id] = replace(tile, name=next(names))
    explored = (h for h, tile in campaign.hexes.items() if tile.explored and h not in campaign.settlements)
    for hex_id in list(islice((h for h in explored if not campaign.hexes[h].prepared), SETTLEMENTS - 12)):
        game.hold(hex_id).settle(hex_id, "")
    for settlement in game.realm.own_settlements():
        settlement.name = next(names)
    boon = Boon(TEXT, modifiers=(Modifier(ModifierType.UNTYPED, 1),))
    features = tuple(Feature(FeatureKind.UNIQUE, next(names), boon) for _ in range(MAX_FEATURES - 2))
    campaign.hexes[kingdom.capital] = replace(campaign.hexes[kingdom.capital], features=features, notes=TEXT)
    kingdom.affairs.groups = {f"k{n}": Group(next(names), relations=True) for n in range(MAX_GROUPS - 1)}
    kingdom.modifiers = [Modifier(ModifierType.CIRCUMSTANCE, 1, TEXT) for _ in range(MAX_GM_MODIFIERS - 1)]
    (model,) = kingdom.events.running
    kingdom.events.running = [
        RunningEvent(f"x{n}", model.event, 1, story=Story(next(names), Skill.ARTS, TEXT, continuous=True))
        for n in range(MAX_GM_EVENTS - 1)
    ]
    assert mistakes_in(campaign) == []
    return game


async def test_the_largest_replies_fit_discords_limits(table, caplog, monkeypatch):
    """The `table` fixture holds all the traffic to those limits."""
    for module in ("actions", "replies"):
        monkeypatch.setattr(f"cogs.kit.{module}.add_picture", AsyncMock())  # most of the time, and none of the text
    at, shown = Sitting(table, kingdom_at_its_limits()), set()
    completions = completion_cases(table.bot, at.realm.rules)
    cases = {name: moves for name, moves in CASES.items() if name not in BULK or name == "/advise"}
    for name, moves in (cases | {name: moves for name, moves in completions.items() if name.endswith('""')}).items():
        await at.reset()
        with suppress(NotPossible):
            await moves(at)
            shown.add(name)

    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert len(shown & cases.keys()) > 0.9 * len(cases)
