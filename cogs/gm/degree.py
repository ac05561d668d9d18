from discord import app_commands

from bot.client import Interaction
from bot.store import log
from cogs.gm.groups import edit
from cogs.kit.acting import deliver
from cogs.kit.looking import caller_of, look_as_gm
from cogs.kit.suggesting import suggesting
from rules.checks.overruling import DEGREES, overrule
from rules.decisions import Option


@edit.command(name="degree")
@app_commands.describe(degree="How it comes out instead")
@app_commands.autocomplete(degree=suggesting(lambda *_: (Option(*degree) for degree in DEGREES.items())))
async def edit_degree(interaction: Interaction, degree: str) -> None:
    """Overrule the latest roll."""
    bot, table = interaction.client, (await look_as_gm(interaction)).table
    latest = await log.find_entry(bot.database, table.id, table.head) if table.head else None
    # An undo's report repeats the checks that it took back.
    amendment = overrule(latest.report if latest and latest.kind == "action" else None, degree)
    await deliver(interaction, bot.games.amend(caller_of(interaction), table.head, amendment), private=True)
