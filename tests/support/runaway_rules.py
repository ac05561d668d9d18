"""House rules that the checks accept, and whose event `runaway` makes something grow for as long as it is let."""

from rules.files.house_rules_change import ChangeRules
from rules.gm.events import StartEvent

_AGAIN = '{ do = "event", name = "runaway" }'
_LONG = "x" * 900


def _each_time(effect, times=38, *, traits='"beneficial"'):
    """It queues itself twice, and has room for 38 more effects."""
    effects = ", ".join([_AGAIN, _AGAIN, *[effect] * times])
    return f'[events.runaway]\nname = "Runaway"\nskill = "arts"\ntraits = [{traits}]\non_arrival = [{effects}]\n'


_GAIN = '{ do = "gain", track = "rp", amount = "99d100" }'
RUNAWAYS = {
    "modifiers": _each_time('{ do = "modifier", type = "untyped", value = 1, lasts = "always" }'),
    "Resource Dice": _each_time('{ do = "gain", track = "dice", amount = 100 }'),
    "dice": _each_time(_GAIN),
    "notes for the GM": _each_time(f'{{ do = "gm", text = "{_LONG}" }}'),
    "choices": _each_time('{ do = "choose", options = [{ label = "This" }, { label = "That" }] }'),
    "delayed effects": _each_time(f'{{ do = "later", when = "next-turn-end", times = 12, effects = [{_GAIN}] }}', 2),
    "long delayed effects": _each_time(
        f'{{ do = "later", when = "next-turn-end", times = 12, effects = [{{ do = "gm", text = "{_LONG}" }}] }}', 2
    ),
    "aid": _each_time('{ do = "call", name = "aid", argument = "2" }'),
    "Ruin": _each_time('{ do = "gain", track = "every-ruin", amount = 100 }', 8),
    "lasting events": _each_time("", 0, traits='"continuous", "hex"') + 'place = "wilds"\n',
}


def let_loose(scenario, name):
    scenario.play(ChangeRules(file=RUNAWAYS[name]))
    scenario.play(StartEvent("Runaway"))
    return scenario
