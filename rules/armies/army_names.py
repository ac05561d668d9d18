from collections.abc import Iterable
from itertools import count

from rules.base.name_matching import clean_name, folded
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.model.armies import ARMY_KEY, Army, ArmyType

_NOUNS: dict[str, str] = {
    ArmyType.INFANTRY: "Foot",
    ArmyType.CAVALRY: "Horse",
    ArmyType.SKIRMISHERS: "Rangers",
    ArmyType.SIEGE: "Engines",
}
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def suggested_name(realm: Realm, kind: str) -> str:
    noun, taken = _NOUNS.get(kind, "Army"), {folded(army.name) for army in own_armies(realm)}
    names = (f"{_ORDINALS[at]} {noun}" if at < len(_ORDINALS) else f"{noun} {at + 1}" for at in count())
    return next(name for name in names if folded(name) not in taken)


def unused_army_name(typed: str, others: Iterable[Army]) -> str:
    name = clean_name(typed, "army's name")
    if ARMY_KEY.fullmatch(name):
        raise Refusal(f"{quoted(name)} is too like the bot's own code for an army. Give it a name with a word in it.")
    for other in others:
        if folded(other.name) == folded(name):
            raise Refusal(f"There is already an army called {other.name}. Choose another name.")
    return name
