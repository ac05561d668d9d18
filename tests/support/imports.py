"""Files for tests of importing."""

import io

import openpyxl
import pytest

from rules.base.refusal import Refusal
from rules.files.file_formats import read_import
from tests.support.kingdoms import Scenario

MAP = """\
row,column,terrain,features,name,explored,secret,notes
4,2,plains,road,,yes,,
4,20,hills/forest,"river, landmark",Forêt d’Émeraude,yes,resource:ore,A wyrm sleeps here
5,0,swamp,,,no,,
"""


def encoded(file):
    return file.encode() if isinstance(file, str) else file


def imported(file, into=None):
    """The scenario after the import, with its result in `.result`."""
    scenario = into or Scenario()
    scenario.result = scenario.play(read_import(encoded(file)))
    return scenario


def said(scenario):
    return "\n".join(scenario.result.explained())


def refusal_of(file, into=None):
    with pytest.raises(Refusal) as refused:
        imported(file, into)
    return str(refused.value)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def foundry_sheet(**changes):
    """A level 5 kingdom, as the module writes it with its automation off."""
    offices = {"uuid": "Actor.x", "invested": False, "type": "pc", "vacant": False}
    sheet = {
        "name": "Tuskwater",
        "atWar": False,
        "level": 5,
        "xp": 340,
        "xpThreshold": 1000,
        "size": 12,
        "unrest": 3,
        "turnsWithoutEvent": 2,
        "activeSettlement": None,
        "fame": {"now": 1, "next": 1, "type": "infamous"},
        "resourcePoints": {"now": 17, "next": 4},
        "resourceDice": {"now": 0, "next": 2},
        "consumption": {"armies": 1, "now": 0, "next": 0},
        "commodities": {"now": {"food": 3, "lumber": 4, "luxuries": 0, "ore": 1, "stone": 2}, "next": {"ore": 1}},
        "workSites": {"mines": {"quantity": 1, "resources": 0}},
        "ruin": {"crime": {"value": 4, "penalty": 1, "threshold": 12}},
        "abilityScores": {"culture": 12, "economy": 16, "loyalty": 8, "stability": 18},
        "abilityBoosts": {"culture": False, "economy": True, "loyalty": False, "stability": True},
        "skillRanks": {"agriculture": 2, "trade": 1, "arts": 0},
        "initialProficiencies": ["trade", None, "defense", None],
        "charter": {"type": "grant", "abilityBoosts": {"stability": True}},
        "heartland": {"type": "hill-or-plain"},
        "government": {"type": "republic", "abilityBoosts": {"economy": True}},
        "leaders": {"ruler": offices | {"invested": True}, "warden": offices | {"vacant": True}, "general": offices},
        "features": [
            {"id": "kingdom-feat-level-2", "featId": "skill-training-magic", "featRuinThresholdIncreases": []},
            {"id": "skill-increase-level-3", "skillIncrease": "trade", "featId": None},
            {"id": "ability-boosts-level-5", "abilityBoosts": {"economy": True, "culture": True}},
            {"id": "ruin-resistance-level-5", "ruinThresholdIncreases": {"decay": {"value": 2, "increase": True}}},
            {"id": "kingdom-feat-level-6", "featId": "quick-recovery"},
        ],
        "bonusFeats": [{"id": "civil-service", "ruinThresholdIncreases": [], "supportedLeader": "warden"}],
        "milestones": [
            {"id": "establish-your-first-village", "completed": True, "enabled": True},
            {"id": "reach-kingdom-size-10", "completed": True, "enabled": True},
            {"id": "reach-kingdom-size-100", "completed": False, "enabled": True},
        ],
        "settlements": [{"sceneId": "a", "lots": 1, "level": 1, "type": "capital", "waterBorders": 1}],
        "groups": [{"name": "River Folk", "negotiationDC": 18, "atWar": False, "relations": "trade-agreement"}],
        "ongoingEvents": [{"id": "bandit-activity", "stage": 0}],
        "modifiers": [{"name": "Old oath", "type": "status", "value": 1, "enabled": True, "applyIf": [{"eq": []}]}],
        "notes": {"public": "", "gm": "<p>The duke is a <b>vampire</b></p>"},
        "settings": {"automateStats": False, "xpPerClaimedHex": 10, "rpToXpConversionRate": 1},
        "homebrewFeats": [],
    }
    return sheet | changes
