"""The card of the GM's notes."""

from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate


def note_pages(realm: Realm, _: str = "") -> Pages:
    general = [f"**{number}.** {plain(note)}" for number, note in enumerate(realm.campaign.notes, 1)]
    placed = [f"{bold(realm.place(hex_id))}: {plain(tile.notes)}" for hex_id, tile in realm.hexes.items() if tile.notes]
    blocks = [
        Block("", general or ([] if placed else ["None yet. `/gm note text` keeps one."])),
        Block("Hexes", placed),
    ]
    return paginate("🔒 The GM's notes", blocks)
