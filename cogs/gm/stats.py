from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, suggesting
from cogs.kit.viewer import Viewer
from rules.core.decisions import Option
from rules.gm.stats import SetStat, stats


def _stats(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (Option(key, stat.known_as, f"now {stat.text(stat.now)}") for key, stat in stats(viewer.realm).items())


@gm.command(name="set")
@app_commands.describe(
    stat="What to change", value="A rank: 0 untrained to 4", by="A gain or loss", reason="Shown to all"
)
@autocomplete(stat=suggesting(_stats, gm=True))
async def set_stat(
    interaction: Interaction, stat: str, value: int | None = None, by: int | None = None, reason: str = ""
) -> None:
    """Set one of the kingdom's figures."""
    await act(interaction, SetStat(stat, value, by, reason), private=True)
