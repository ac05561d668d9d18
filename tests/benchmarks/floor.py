"""The least that a bot could do: load a document, store it and log a row, in one durable transaction."""

import asyncio
from contextlib import asynccontextmanager
from unittest import mock

import aiosqlite
import discord
from discord import app_commands

_SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
CREATE TABLE documents (guild_id INTEGER PRIMARY KEY, document BLOB);
CREATE TABLE log (id INTEGER PRIMARY KEY, guild_id INTEGER, line TEXT);
"""


@asynccontextmanager
async def floor_command(bot, path, documents):
    """Adds `/floor`, which has its own file and uses none of the bot's code. `documents` are JSON, by guild."""
    async with aiosqlite.connect(path, isolation_level="IMMEDIATE") as connection:
        await connection.executescript(_SCHEMA)
        await connection.executemany("INSERT INTO documents VALUES (?, ?)", documents.items())
        await connection.commit()
        lock = asyncio.Lock()

        @app_commands.command(description="The floor")
        async def floor(interaction):
            guild = interaction.guild_id
            async with lock:
                ((document,),) = await connection.execute_fetchall(
                    "SELECT document FROM documents WHERE guild_id = ?", [guild]
                )
                changed = document[1:] + document[:1]  # SQLite would skip the writing of an unchanged page
                await connection.execute("UPDATE documents SET document = ? WHERE guild_id = ?", (changed, guild))
                await connection.execute("INSERT INTO log (guild_id, line) VALUES (?, 'Done')", [guild])
                await connection.commit()
            await interaction.response.send_message(embed=discord.Embed(title="Done"))

        bot.tree.add_command(floor)
        admit = bot.tree.interaction_check

        async def past_the_gate(interaction):
            return interaction.data["name"] == "floor" or await admit(interaction)

        with mock.patch.object(bot.tree, "interaction_check", past_the_gate):
            yield
