"""The GM's card for a batch of hexes that the party explores."""

from collections.abc import Container

from discord import Embed

from rules.base.wording import counted
from rules.core.realm import Realm
from rules.derived.hex_text import places
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.gm.exploration import NewHex, hexes_to_explore
from rules.gm.exploration_batch import HOSTILE, Batch

_GUESSED = "Guessed from the picture"
_DEFAULT = "Only a default: the terrain nearby, or else plains"
_ANSWERED = "Set by you"


def batch_card(realm: Realm, batch: Batch, guessed: Container[str]) -> Embed:
    """`guessed` has the hexes whose terrain comes from the picture."""
    action, hexes = batch.action, hexes_to_explore(realm, batch.action.hexes)
    groups: dict[str, dict[str, list[str]]] = {_GUESSED: {}, _DEFAULT: {}, _ANSWERED: {}}
    for new in action.found:
        source = _ANSWERED if new.hex in batch.answered else _GUESSED if new.hex in guessed else _DEFAULT
        groups[source].setdefault(new_hex_text(new), []).append(new.hex)
    lead = ["The players see nothing until you accept. Correct what is wrong, and the other hexes learn from it."]
    if not action.reconnoitred:
        lead.append("They will be seen, but not yet reconnoitred.")
    if action.moves_party:
        lead.append(plain(f"The party's marker moves to {realm.place(hexes[-1])}."))
    described = [hex_id for hex_id in hexes if hex_id in realm.hexes]
    blocks = [
        Block("", lead),
        *(
            Block(source, [f"{bold(text)}: {plain(', '.join(alike))}" for text, alike in lines.items()])
            for source, lines in groups.items()
        ),
        Block("Already described", [plain(places(realm, described))] if described else []),
    ]
    footer = "For a name, a secret or any other feature, use /gm hex afterwards."
    return paginate(f"Explore {counted(len(hexes), 'hex', 'hexes')}", blocks, footer=footer)[0]


def new_hex_text(new: NewHex) -> str:
    return " · ".join([new.terrain.label, *new.features, *([HOSTILE] if new.hostile else [])])
