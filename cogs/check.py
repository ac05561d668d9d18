from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting
from cogs.kit.viewer import Viewer
from rules.base.terms import Skill
from rules.base.wording import signed
from rules.checks.bare_check import RollCheck, bare_check
from rules.checks.totals import reckon_each
from rules.core.decisions import Option


def _skills(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    any_skill = bare_check(viewer.realm, viewer.actor, tuple(Skill), filled.get("hex", ""))
    for reckoning in reckon_each(viewer.realm, any_skill):
        yield Option(reckoning.skill, reckoning.skill.label, signed(reckoning.bonus))


@app_commands.command()
@app_commands.describe(skill="The kingdom's skill", hex="Where it is aimed", dc="Left out, the Control DC")
@autocomplete(skill=suggesting(_skills), hex=known_hexes())
async def check(
    interaction: Interaction, skill: str, hex: str = "", dc: app_commands.Range[int, 0, 100] | None = None
) -> None:
    """Roll a kingdom check with every modifier. It changes nothing."""
    await act(interaction, RollCheck(skill, hex, dc))
