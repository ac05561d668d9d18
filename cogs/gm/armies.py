from discord import app_commands
from discord.app_commands import Range

from bot.client import Interaction
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import all_groups, autocomplete, known_hexes, suggesting
from rules.armies.recruit_army import TYPE_NAMES
from rules.core.decisions import Option
from rules.embeds.armies import known_army_options
from rules.gm.armies import STATES, EditArmy, GrantSpoils, RemoveArmy

_gear = suggesting(lambda viewer, _: (Option(key, it.name) for key, it in viewer.realm.rules.gear.items()))


@gm.command()
@app_commands.describe(
    name="New or known",
    type="Its kind",
    level="An enemy's",
    hex="Where",
    enemy="Its side",
    hp="Now",
    condition="weary 1, seen, fortified",
    tactic="Adds; - drops",
    remove="Delete it",
    gear="Adds; - drops",
    figures="hp 6, ac +1, ranged",
    group="Whose; for hire",
)
@autocomplete(
    name=suggesting(lambda viewer, _: known_army_options(viewer.realm), gm=True),
    type=suggesting(lambda viewer, _: (Option(*named) for named in TYPE_NAMES.items())),
    hex=known_hexes(gm=True),
    condition=suggesting(lambda viewer, _: (Option(state, state) for state in STATES)),
    tactic=suggesting(lambda viewer, _: (Option(key, it.name) for key, it in viewer.realm.rules.tactics.items())),
    gear=_gear,
    group=all_groups,
)
async def army(
    interaction: Interaction,
    name: str,
    type: str = "",
    level: Range[int, 1, 20] | None = None,
    hex: str = "",
    enemy: bool | None = None,
    hp: Range[int, 0, 1000] | None = None,
    condition: str = "",
    tactic: str = "",
    remove: bool = False,
    gear: str = "",
    figures: str = "",
    group: str = "",
) -> None:
    """Add or change an army."""
    change = EditArmy(name, type, level, hex, enemy, hp, condition, tactic, gear, figures, group)
    await act(interaction, RemoveArmy(name) if remove else change, private=True)


@edit.command()
@app_commands.describe(gear="Adds; - drops")
@autocomplete(gear=_gear)
async def spoils(interaction: Interaction, gear: str) -> None:
    """Gear won in battle."""
    await act(interaction, GrantSpoils(gear), private=True)
