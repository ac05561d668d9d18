from collections.abc import Iterator

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.acting import act
from cogs.kit.looking import Sight
from cogs.kit.suggesting import Filled, known_hexes, suggesting
from rules.checks.bare import RollCheck, bare_check
from rules.checks.reckoning import reckon_each
from rules.decisions import Option
from rules.terms import Skill
from rules.wording import signed


def _skills(sight: Sight, filled: Filled) -> Iterator[Option]:
    for reckoning in reckon_each(
        sight.realm, bare_check(sight.realm, sight.actor, tuple(Skill), filled.get("hex", ""))
    ):
        yield Option(reckoning.skill, reckoning.skill.label, signed(reckoning.bonus))


class Checks(commands.Cog):
    @app_commands.command()
    @app_commands.describe(skill="The kingdom's skill", hex="Where it is aimed", dc="Left out, the Control DC")
    @app_commands.autocomplete(skill=suggesting(_skills), hex=known_hexes())
    async def check(
        self, interaction: Interaction, skill: str, hex: str = "", dc: app_commands.Range[int, 0, 100] | None = None
    ) -> None:
        """Roll a kingdom check with every modifier. It changes nothing."""
        await act(interaction, RollCheck(skill, hex, dc))


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Checks())
