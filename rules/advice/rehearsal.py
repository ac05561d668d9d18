"""What an activity is likely to bring: it is played on a copy at each degree, and each result weighed by its chance."""

import dataclasses
from collections import defaultdict
from typing import NamedTuple

from rules.activities.order import Plan
from rules.activities.perform import carry_out
from rules.advice.appraisal import Concern, appraise
from rules.advice.needs import Needs
from rules.checks.overruling import RULING
from rules.checks.reckoning import reckon
from rules.decisions import take_defaults
from rules.game import Context, Game
from rules.realm import Realm
from rules.report import Amendment
from rules.terms import Degree


class Outlook(NamedTuple):
    chance: float  # of a success or better
    gains: dict[Concern, float]  # on average


def rehearse(realm: Realm, needs: Needs, plan: Plan) -> Outlook:
    hex_id = "".join(plan.scene.hexes[:1])
    before = appraise(realm, needs, hex_id)
    chances = reckon(realm, plan.check).chances if plan.skills else [degree is Degree.SUCCESS for degree in Degree]
    gains: dict[Concern, float] = defaultdict(float)
    success = 0.0
    for degree, chance in zip(Degree, chances, strict=True):
        if chance:
            game = _played_at(realm, plan, degree)
            success += chance * (game.kingdom.turn.attempts[-1].degree in (Degree.SUCCESS, Degree.CRITICAL_SUCCESS))
            for concern, worth in appraise(game, needs, hex_id).items():
                gains[concern] += chance * (worth - before[concern])
    return Outlook(success, gains)


def _played_at(realm: Realm, plan: Plan, degree: Degree) -> Game:
    """With middling dice, and the default answer to whatever it asks."""
    context = Context(plan.actor, amendments=(Amendment(0, RULING, degree),))
    game = Game(realm.campaign, lambda faces: faces // 2 + 1, context)
    game.campaign.decisions.clear()
    carry_out(game, dataclasses.replace(plan))
    take_defaults(game)
    return game
