"""Short ways to ask about checks and feats."""

from rules.base.terms import Rank, Skill
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.core.action import load_action
from rules.derived.control_dc import control_dc
from rules.model.progress import TakenFeat
from tests.support.kingdoms import GM, a_kingdom


def with_feat(feat, choice="", *claimed, **fields):
    game = a_kingdom(*claimed, **fields)
    game.kingdom.progress.feats.append(TakenFeat(feat, choice))
    return game


def ranks(**skills):
    return {Skill(skill): Rank(rank) for skill, rank in skills.items()}


def reckoning(game, skill, *tags, **fields):
    return reckon(game.realm, Check((Skill(skill),), control_dc(game.realm), frozenset(tags), **fields))


def bonus(game, skill, *tags, **fields):
    return reckoning(game, skill, *tags, **fields).bonus


def claim(game, d20, by=GM, *, at="4.5", skill="exploration", fortune="", **dice):
    """An ordinary check that counts. It costs 1 RP, and a success shows as a claimed hex."""
    return game.do("claim-hex", by, hex=at, skill=skill, fortune=fortune, dice={"d20": d20, **dice})


def check_of(result):
    return next(change.check for change in result.report.changes if change.check)


def offers(result):
    return [offer.label for offer in result.report.offers]


def follow_up(result, label):
    return load_action(next(button.action for button in result.report.follow_ups if label in button.label))
