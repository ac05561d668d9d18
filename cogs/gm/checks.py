from discord import app_commands

from bot.client import Interaction
from cogs.gm.groups import gm
from cogs.kit.acting import act
from cogs.kit.suggesting import known_hexes, player_leaders, terms
from rules.affairs.called_checks import CallForCheck
from rules.terms import Skill


@gm.command()
@app_commands.describe(skills="One or more", dc="Default: Control", hex="Where", leader="Who rolls", why="Shown to all")
@app_commands.autocomplete(skills=terms(Skill, several=True), hex=known_hexes(), leader=player_leaders)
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
