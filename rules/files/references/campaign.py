"""Checks the campaign as a whole, its open decisions and their effects."""

from rules.base.limits import MAX_HEXES
from rules.base.terms import Commodity
from rules.base.wording import quoted
from rules.core.decisions import QUESTIONS
from rules.core.effect_registry import CALLS, CONDITIONS
from rules.core.realm import Realm
from rules.files.references.common import MAX_FIGURE, MAX_TOTAL, check, not_hexes, out_of_range, repeated, unknown
from rules.house.check_bounds import MAX_REPEATS, multiplies
from rules.house.key_paths import Mistakes
from rules.model import effects as do
from rules.model.campaign import FORMAT, Campaign
from rules.model.decisions import Decision
from rules.model.modifiers import Modifier
from rules.model.scenes import OfHex, Scene

_COUNTED_OUT = ("which-track", "present")  # the decisions that are asked again for each point of their amount


@check.register
def _campaign(campaign: Campaign, realm: Realm) -> Mistakes:
    yield from out_of_range(1, FORMAT, format=campaign.format)
    yield from not_hexes(realm, *campaign.hexes)
    if campaign.decisions and not realm.founded:
        yield "it has open decisions, but no kingdom."
    yield from repeated((decision.number for decision in campaign.decisions), "decision number")
    yield from repeated((plan.hex for plan in campaign.planned_battles), "hex of a planned battle")
    for hex_id, settlement in campaign.settlements.items():
        if settlement.hex != hex_id:
            yield f"the settlement under {quoted(hex_id)} says that its hex is {quoted(settlement.hex)}."


@check.register
def _decision(decision: Decision, realm: Realm) -> Mistakes:
    yield from unknown([decision.kind], QUESTIONS, "a kind of decision")
    yield from out_of_range(1, MAX_TOTAL, number=decision.number)
    if decision.kind in _COUNTED_OUT:
        yield from out_of_range(-MAX_FIGURE, MAX_FIGURE, amount=decision.amount)


@check.register
def _scene(scene: Scene, realm: Realm) -> Mistakes:
    yield from unknown([scene.activity or None], realm.rules.activities, "an activity in its rules")
    yield from unknown(scene.paid, ("rp", *Commodity), "RP or a Commodity")
    yield from out_of_range(-MAX_FIGURE, MAX_HEXES, count=scene.count)  # a count of hexes is the largest


@check.register
def _of_hex(about: OfHex, realm: Realm) -> Mistakes:
    yield from not_hexes(realm, about.key)


@check.register
def _effect(effect: do.Tagged | do.Branch, realm: Realm) -> Mistakes:
    match effect:
        case do.Shift() | do.Choose():
            yield from out_of_range(1, MAX_REPEATS, picks=effect.picks)
        case do.Later():
            yield from out_of_range(1, MAX_REPEATS, times=effect.times)
            if multiplies(effect):
                yield "an effect that repeats can't put off others, or they would multiply."
        case do.If(test=test) | do.Branch(needs=test) if test or isinstance(effect, do.If):
            yield from unknown([test.partition(":")[0]], CONDITIONS, "a condition")
        case do.Call():
            yield from unknown([effect.name], CALLS, "a named effect")
        case do.QueueEvent():
            yield from unknown([effect.name], realm.rules.events, "an event in its rules")


@check.register
def _modifier(modifier: Modifier | do.AddModifier, realm: Realm) -> Mistakes:
    yield from out_of_range(-MAX_FIGURE, MAX_FIGURE, value=modifier.value)
