from discord import app_commands

from bot.client import Interaction
from bot.store.log import Entry
from cogs.gm.groups import edit
from cogs.kit.acting import deliver
from cogs.kit.looking import caller_of, look_as_gm
from cogs.kit.suggesting import suggesting
from rules.checks.overruling import DEGREES, NO_ROLL, overrule
from rules.decisions import Option
from rules.refusal import Refusal
from rules.report import Amendment


@edit.command(name="degree")
@app_commands.describe(degree="How it comes out instead")
@app_commands.autocomplete(degree=suggesting(lambda *_: (Option(*degree) for degree in DEGREES.items())))
async def edit_degree(interaction: Interaction, degree: str) -> None:
    """Overrule the latest roll."""
    table = (await look_as_gm(interaction)).table
    if not table.head:
        raise Refusal(NO_ROLL)

    def ruling(latest: Entry) -> Amendment:
        return overrule(latest.report if latest.kind == "action" else None, degree)

    await deliver(interaction, interaction.client.games.amend(caller_of(interaction), table.head, ruling), private=True)
