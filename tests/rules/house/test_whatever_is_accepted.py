"""Entries are spliced together at random. Whatever passes the checks must be fit to read, play and export."""

import copy
import random
from collections import defaultdict
from contextlib import suppress
from functools import cache

import pytest
import tomli_w

from rules.base.refusal import Refusal
from rules.base.structs import parts_of
from rules.base.terms import Ability, Commodity, Rank, Skill
from rules.book import layered
from rules.embeds.topics import TOPIC_KINDS
from rules.files.campaign_export import export
from rules.files.campaign_validation import mistakes_in
from rules.gm.events import StartEvent
from rules.house.differences import SINGULAR
from rules.house.validation import rule_mistakes
from rules.model.campaign import HouseRules
from rules.model.orders import Order
from rules.orders.legal_options import legal_plans
from rules.orders.perform import Perform
from tests.support.events import an_eventful_kingdom
from tests.support.kingdoms import CAPITAL, GM, fixed_dice

SHELVED = ("activities", "events", "structures")


@cache
def stock():
    """Every value that a built-in entry has, by its field. Lists of effects are all alike."""
    values = defaultdict(list)

    def gather(value):
        for key, part in parts_of(value):
            is_effects = isinstance(part, list) and part and isinstance(part[0], dict) and "do" in part[0]
            values["effects" if is_effects else key].append(part)
            gather(part)

    gather([layered({})[catalogue] for catalogue in SHELVED])
    return values


def spliced(chance):
    catalogue = chance.choice(SHELVED)
    entries = layered({})[catalogue]
    key = chance.choice(list(entries))
    entry = copy.deepcopy(entries[key])
    if chance.random() < 0.5:
        key, entry["name"] = "own", "Own"
    for _ in range(chance.randint(1, 3)):
        field = chance.choice(list(entries[chance.choice(list(entries))]))
        if field == "outcomes":
            degree = chance.choice(["critical_success", "success", "failure", "critical_failure"])
            entry.setdefault(field, {})[degree] = chance.choice(stock()["effects"])
        elif field != "name":
            entry[field] = chance.choice(stock()[field] or stock()["effects"])
    return catalogue, key, tomli_w.dumps({catalogue: {key: entry}})


def use(game, catalogue, key):
    if catalogue == "events":
        return StartEvent(key)
    order = Order(key) if catalogue == "activities" else Order("build-structure", settlement=CAPITAL, choice=key)
    return Perform(next((plan.order for plan in legal_plans(game.realm, GM, order)), order))


def play_through(catalogue, key, file, d20):
    stocked = {"rp": 200, "commodities": dict.fromkeys(Commodity, 4), "ranks": dict.fromkeys(Skill, Rank.MASTER)}
    game = an_eventful_kingdom(players=True, level=7, scores=dict.fromkeys(Ability, 8), **stocked).house_rules(file)
    assert TOPIC_KINDS[SINGULAR[catalogue]].pages(game.realm, key)
    with suppress(Refusal):
        game.play(use(game, catalogue, key), roll=fixed_dice(d20=d20))
    for _ in range(2):
        game.end_turn(d20=d20)
        game.next_turn()
    assert export(game.realm)
    assert mistakes_in(game.campaign) == []


@pytest.mark.parametrize("seed", range(4))
def test_spliced_entries_are_refused_or_play_at_every_degree(seed):
    chance, accepted = random.Random(seed), 0
    for _ in range(15):
        catalogue, key, file = spliced(chance)
        if not rule_mistakes(HouseRules(file)):
            accepted += 1
            for d20 in (1, 8, 16, 20):
                play_through(catalogue, key, file, d20)
    assert accepted
