from discord import app_commands

from bot.client import Interaction
from bot.store import log
from bot.store.confirmations import Request
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act, carry_out
from cogs.kit.autocomplete import all_leaders, autocomplete, known_hexes, suggesting, terms
from cogs.kit.viewer import look_as_gm
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.core.decisions import Option
from rules.gm.checks import DEGREES, NO_ROLL, CallForCheck, overrule


@gm.command()
@app_commands.describe(skills="One or more", dc="Default: Control", hex="Where", leader="Who rolls", why="Shown to all")
@autocomplete(skills=terms(Skill, several=True), hex=known_hexes(), leader=all_leaders)
async def check(
    interaction: Interaction,
    skills: str,
    dc: app_commands.Range[int, 0, 100] | None = None,
    hex: str = "",
    leader: str = "",
    why: str = "",
) -> None:
    """Call for a check."""
    await act(interaction, CallForCheck(skills, dc, hex, leader, why), private=True)


@edit.command(name="degree")
@app_commands.describe(degree="How it comes out instead")
@autocomplete(degree=suggesting(lambda *_: (Option(*degree) for degree in DEGREES.items())))
async def edit_degree(interaction: Interaction, degree: str) -> None:
    """Overrule the latest roll."""
    table = (await look_as_gm(interaction)).table
    if not (latest := await log.latest_play(interaction.client.database, table.id)):
        raise Refusal(NO_ROLL)
    ruling = overrule(latest.report, degree)
    await carry_out(interaction, Request(amendment=(latest.id, ruling), private=True))
