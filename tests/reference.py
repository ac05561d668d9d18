"""Writes docs/commands.md from the command tree: `python -m tests.reference`."""

import asyncio
import tempfile
from itertools import groupby
from pathlib import Path

from discord import app_commands

from tests.support.discord_table import discord_table

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
_LEAD = """# Commands

Options in [brackets] can be left out. Most autocomplete with what is legal now, and typed names forgive case and small
slips. Every `/gm` reply is private. `python -m tests.reference` writes this page from the bot's command tree.
"""


def reference(bot):
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    commands.sort(key=lambda command: (_family(command).startswith("/gm"), _family(command), command.name))
    lines = [_LEAD]
    for family, members in groupby(commands, _family):
        lines += [f"## {family or 'Single commands'}", "", "| Command | What it does | Options |", "|---|---|---|"]
        lines += [*map(_row, members), ""]
    return "\n".join(lines)


def _family(command):
    return f"/{command.parent.qualified_name}" if command.parent else ""


def _row(command):
    usage = [it.display_name if it.required else f"[{it.display_name}]" for it in command.parameters]
    notes = [f"`{it.display_name}`: {note}" for it in command.parameters if (note := _note(it))]
    return f"| `{' '.join([f'/{command.qualified_name}', *usage])}` | {command.description} | {'<br>'.join(notes)} |"


def _note(option):
    choices = f"({', '.join(choice.name for choice in option.choices)})" if option.choices else ""
    return f"{option.description.strip('…')} {choices}".strip()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with discord_table(Path(folder) / "kingdom.db") as table:
            PAGE.write_text(reference(table.bot), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
