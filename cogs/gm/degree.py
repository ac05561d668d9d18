from discord import app_commands

from bot.client import Interaction
from bot.store import log
from bot.store.confirmations import Request
from cogs.gm.groups import edit
from cogs.kit.acting import pursue
from cogs.kit.looking import look_as_gm
from cogs.kit.suggesting import suggesting
from rules.checks.overruling import DEGREES, NO_ROLL, overrule
from rules.decisions import Option
from rules.refusal import Refusal


@edit.command(name="degree")
@app_commands.describe(degree="How it comes out instead")
@app_commands.autocomplete(degree=suggesting(lambda *_: (Option(*degree) for degree in DEGREES.items())))
async def edit_degree(interaction: Interaction, degree: str) -> None:
    """Overrule the latest roll."""
    table = (await look_as_gm(interaction)).table
    if not (latest := await log.latest_play(interaction.client.database, table.id)):
        raise Refusal(NO_ROLL)
    ruling = overrule(latest.report, degree)
    await pursue(interaction, Request(amendment=(latest.id, ruling), private=True))
