from discord import app_commands
from discord.app_commands import Range

from bot.client import Interaction
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import all_groups, all_leaders, autocomplete, known_hexes, suggesting
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.gm.affairs import EditAffairs, EditGroup, RemoveGroup
from rules.gm.allowances_and_lockouts import ALLOWANCES, ChangeAllowance, LiftLock, LockOut, lock_options

_unclaimed_hexes = known_hexes(lambda viewer, hex_id: not viewer.realm.holds(hex_id), gm=True, several=True)
_activities = suggesting(lambda viewer, _: (Option(key, it.name) for key, it in viewer.realm.rules.activities.items()))


@gm.command()
@app_commands.describe(
    name="New or known",
    hexes="Land it gains; - first: loses",
    hex="Its seat, or -",
    dc="Negotiation; 0 for Control",
    relations="Diplomatic",
    agreement="Trade",
    war="With the kingdom",
    nation="Can't pledge",
    rename="New name",
    remove="Delete it",
)
@autocomplete(name=all_groups, hexes=_unclaimed_hexes, hex=known_hexes(gm=True))
async def group(
    interaction: Interaction,
    name: str,
    hexes: str = "",
    hex: str = "",
    dc: Range[int, 0, 100] | None = None,
    relations: bool | None = None,
    agreement: bool | None = None,
    war: bool | None = None,
    nation: bool | None = None,
    rename: str = "",
    remove: bool = False,
) -> None:
    """Add or change a nation or faction."""
    change = EditGroup(name, hex, dc, relations, agreement, war, nation, rename, hexes)
    await act(interaction, RemoveGroup(name) if remove else change, private=True)


@edit.command()
@app_commands.describe(war="At war", sailing="Can sail", heat="Clandestine DC", debt="In gp")
async def affairs(
    interaction: Interaction,
    war: bool | None = None,
    sailing: bool | None = None,
    heat: Range[int, 0, 100] | None = None,
    debt: Range[int, 0, 1_000_000] | None = None,
) -> None:
    """War, sailing, heat, debt."""
    await act(interaction, EditAffairs(war, sailing, heat, debt), private=True)


@edit.command()
@app_commands.describe(step="Which kind", by="Up or down", leader="Default: all")
@autocomplete(step=suggesting(lambda viewer, _: (Option(step, step.label) for step in ALLOWANCES)), leader=all_leaders)
async def allowance(interaction: Interaction, step: str, by: Range[int, -10, 10], leader: str = "") -> None:
    """This turn's activities."""
    await act(interaction, ChangeAllowance(step, by, leader), private=True)


@edit.command()
@app_commands.describe(activity="To bar", turns="After this one", group="Only with", lift="End one")
@autocomplete(
    activity=_activities,
    group=all_groups,
    lift=suggesting(lambda viewer, _: lock_options(viewer.realm), gm=True, lacking="No activity is barred."),
)
async def lockout(
    interaction: Interaction,
    activity: str = "",
    turns: Range[int, 0, 100] | None = None,
    group: str = "",
    lift: str = "",
) -> None:
    """Bar an activity, or lift a bar."""
    if bool(activity) == bool(lift):
        raise Refusal("Give an activity to bar it, or lift to end a lock-out: one of the two.")
    await act(interaction, LiftLock(lift) if lift else LockOut(activity, turns, group), private=True)
