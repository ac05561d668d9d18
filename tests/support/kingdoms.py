"""Kingdoms and dice for tests of the rules."""

import random

import pytest
from msgspec.structs import astuple, replace

from bot.cached_realms import Views
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.base.terms import Degree, Role, Terrain
from rules.core.actor import Actor
from rules.core.decisions import Answer, options_of
from rules.core.game import Context
from rules.core.realm import Realm
from rules.derived.hex_lookup import read_hexes
from rules.derived.terrain_features import read_feature, read_terrains, split_features
from rules.embeds.result import result_pages
from rules.model.campaign import new_campaign
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.leaders import Leader
from rules.model.orders import Order
from rules.model.settlements import Settlement
from rules.model.turn import Phase, Turn
from rules.orders.perform import Perform
from rules.play import Result, play
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn

GM = Actor("The GM", gm=True)
RULER = Actor("Ruler's player", seats=(1,))
WARDEN = Actor("Warden's player", seats=(2,))
STRANGER = Actor("A stranger")
CAPITAL = "4.4"


def fixed_dice(**faces):
    """`fixed_dice(d20=[12, 3], d4=2)`: a list in order, then its last again. Other dice show 1; a d20, 10."""
    queues = {int(name[1:]): list(value) if isinstance(value, list) else [value] for name, value in faces.items()}

    def roll(sides):
        queue = queues.get(sides, [10 if sides == 20 else 1])
        return queue.pop(0) if len(queue) > 1 else queue[0]

    return roll


def seeded_dice(seed):
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


class Played(Result, frozen=True):
    def explained(self):
        return [change.text for change in self.report.changes]


class Scenario:
    """A campaign that a test sets up by hand and then plays. It always holds the latest state."""

    def __init__(self, campaign=None):
        self.campaign = campaign or new_campaign()
        self.next_decision = 1

    @property
    def realm(self):
        return Realm(self.campaign)

    @property
    def kingdom(self):
        return self.campaign.kingdom

    def describe(self, hexes, features="", terrain="plains", secret="", **fields):
        realm = self.realm
        shown, hidden = (tuple(read_feature(realm, f) for f in split_features(text)) for text in (features, secret))
        for hex_id in read_hexes(realm, hexes, True):
            self.campaign.hexes[hex_id] = Hex(read_terrains(terrain), shown, hidden, **fields)
        return self

    def hold(self, hexes):
        """Add claimed hexes with none of the consequences."""
        self.kingdom.claimed.update(dict.fromkeys(read_hexes(self.realm, hexes, True), 0))
        return self

    def settle(self, hex_id, name, **fields):
        self.campaign.settlements[hex_id] = Settlement(name, hex_id, **fields)
        return self

    def house_rules(self, toml):
        self.campaign.house_rules = replace(self.campaign.house_rules, overrides=toml)
        return self

    def play(self, action, by=GM, *, confirm=True, roll=None, **dice):
        """Plays with `fixed_dice(**dice)`, accepting any warning unless `confirm` is false."""
        context = Context(by, self.next_decision)
        while True:
            try:
                return self._commit(self.campaign, action, roll or fixed_dice(**dice), context)
            except NeedsConfirmation as asked:
                if not confirm:
                    raise
                context = replace(context, confirmed=(*context.confirmed, asked.warning))

    def do(self, activity, by=GM, *, dice=None, confirm=True, **order):
        """`do("claim-hex", hex="4.5", dice={"d20": 15})`."""
        return self.play(Perform(Order(activity, **order)), by, confirm=confirm, **(dice or {}))

    def do_at(self, degree, activity, by=GM, *, dice=None, **order):
        """As `do`, with whichever d20 gives that degree. Any d20s in `dice` come after it."""
        return self.play_at(degree, Perform(Order(activity, **order)), by, **(dice or {}))

    def play_at(self, degree, action, by=GM, *, d20=(), **dice):
        start = self.campaign, self.next_decision
        later = [d20] if isinstance(d20, int) else list(d20) or [10]
        for face in range(1, 21):
            result = self.play(action, by, d20=[face, *later], **dice)
            if next(change.check for change in result.report.changes if change.check).degree is Degree(degree):
                return result
            self.campaign, self.next_decision = start
        raise AssertionError(f"No d20 gives a {Degree(degree).label}: change the kingdom's scores")

    def refusal(self, action, by=GM):
        with pytest.raises(Refusal) as refused:
            self.play(action, by, confirm=False)
        return str(refused.value)

    def refuses(self, activity, by=GM, **order):
        return self.refusal(Perform(Order(activity, **order)), by)

    def options(self, index=-1):
        return [option.label for option in options_of(self.realm, self.campaign.decisions[index])]

    def answer(self, label, by=GM, index=-1, **dice):
        """Answers an open decision, by default the newest, with the first option whose label holds this text."""
        decision = self.campaign.decisions[index]
        key = next(option.key for option in options_of(self.realm, decision) if label in option.label)
        return self.play(Answer(decision.number, key), by, **dice)

    def amend(self, label, **dice):
        """Takes the offer on the latest roll whose label holds this text."""
        before, action, result = self._latest
        amendment = next(offer.amendment for offer in result.report.offers if label in offer.label)
        amendments = (*result.replay.amendments, amendment)
        context = replace(result.replay, amendments=amendments, next_decision=self.next_decision)
        return self._commit(before, action, fixed_dice(**dice), context)

    def end_turn(self, **dice):
        """Its d20s show 1 unless given, so that no random event comes."""
        return self.play(EndTurn(), **{"d20": 1, **dice})

    def next_turn(self, **dice):
        """Ends the open turn quietly, and gives the result of starting the next with these dice."""
        while self.kingdom.turn.phase is not Phase.OVER:
            self.kingdom.events.misses = 0
            self.end_turn()
        return self.play(StartTurn(), **dice)

    def _commit(self, before, action, roll, context):
        result = Played(*astuple(play(before, action, roll, context)))
        self.campaign, self.next_decision, self._latest = (
            result.campaign,
            result.next_decision,
            (before, action, result),
        )
        return result


def a_kingdom(claimed=CAPITAL, *, players=False, turn=1, **fields):
    """Level 1 in an open turn, on plains from 0.0 to 9.9, with 20 RP and +0 on every check against DC 14.

    NPCs fill every role and none is invested. With `players`, `RULER` and `WARDEN` hold theirs.
    """
    campaign = new_campaign()
    campaign.hexes = {f"{row}.{column}": Hex((Terrain.PLAINS,)) for row in range(10) for column in range(10)}
    leaders = {role: Leader(f"NPC {role.label}") for role in Role}
    if players:
        leaders |= {Role.RULER: Leader("Ruler's character", 1), Role.WARDEN: Leader("Warden's character", 2)}
    defaults = {"leaders": leaders, "rp": 20, "capital": CAPITAL, "turn": Turn(turn, Phase.ACTIVITIES)}
    campaign.kingdom = Kingdom("Greenmarch", "open", "forest-or-swamp", "feudalism", **defaults | fields)
    campaign.kingdom.progress.milestones |= {"village": 0, "full-council": 0}
    return Scenario(campaign).hold(CAPITAL).hold(claimed).settle(CAPITAL, "Oakhold")


def pages_of(result, **options):
    """The result as the table sees it."""
    return result_pages(result.report, result.asked, Views(result.campaign), **options)
