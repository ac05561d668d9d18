from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, known_hexes
from cogs.kit.cards import CARDS, Card, show_card
from rules.base.refusal import Refusal
from rules.embeds.notes import note_pages
from rules.gm.notes import EraseNote, KeepNote

CARDS["notes"] = Card(note_pages, gm=True)


@gm.command()
@app_commands.describe(text="Left out, lists them", hex="What it is about", erase="A note's number, or a hex")
@autocomplete(hex=known_hexes(gm=True))
async def note(interaction: Interaction, text: str = "", hex: str = "", erase: str = "") -> None:
    """Your private notes."""
    if text and erase:
        raise Refusal("Give a note's text or a note to erase, not both.")
    if hex and erase:
        raise Refusal("That could mean two notes. Leave out hex, and give erase either a note's number or a hex.")
    if hex and not text:
        raise Refusal("Give the text of the note for that hex. `/hex show` with private shows the one that it has.")
    if text or erase:
        await act(interaction, KeepNote(text, hex) if text else EraseNote(erase), private=True)
    else:
        await show_card(interaction, "notes")
