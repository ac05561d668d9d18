from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, suggesting
from cogs.kit.viewer import Viewer
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.derived.feat_benefits import picks_of
from rules.gm.feats_and_milestones import EditFeat, EditMilestone
from rules.gm.modifiers import TYPES, ImposeModifier, LiftModifier, held_options, modifier_targets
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


def _feats(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    feats = viewer.realm.rules.feats
    for key in dict.fromkeys([*feats, *(taken.feat for taken in viewer.realm.kingdom.progress.feats)]):
        yield Option(key, feats[key].name if key in feats else key, "held" if picks_of(viewer.realm, key) else "")


def _milestones(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    earned = viewer.realm.kingdom.progress.milestones
    for key, milestone in viewer.realm.rules.milestones.items():
        yield Option(key, milestone.name, "earned" if key in earned else f"{milestone.xp} XP")


@gm.command()
@app_commands.rename(kind="type")
@app_commands.describe(
    value="Negative for a penalty",
    to="Default: all checks",
    kind="Default: circumstance",
    turns="Default: until lifted",
    why="Shown to players",
    lift="End one instead",
)
@autocomplete(
    to=suggesting(
        lambda viewer, _: (Option(*t) for t in modifier_targets(viewer.realm).items()), gm=True, several=True
    ),
    kind=suggesting(lambda viewer, _: (Option(*kind) for kind in TYPES.items())),
    lift=suggesting(lambda viewer, _: held_options(viewer.realm), gm=True, lacking="There is no modifier to lift."),
)
async def modifier(
    interaction: Interaction,
    value: int | None = None,
    to: str = "",
    kind: str = "",
    turns: int | None = None,
    why: str = "",
    lift: str = "",
) -> None:
    """Add or lift a bonus or penalty."""
    if lift and value is not None:
        raise Refusal("Give a value to add a modifier, or lift to end one, but not both.")
    action = LiftModifier(lift) if lift else ImposeModifier(value or 0, to, kind, turns, why)
    await act(interaction, action, private=True)


@edit.command()
@app_commands.describe(name="The feat", remove="Take it away")
@autocomplete(name=suggesting(_feats, gm=True))
async def feat(interaction: Interaction, name: str, remove: bool = False) -> None:
    """Give or take a feat."""
    await act(interaction, EditFeat(name, remove), private=True)


@edit.command()
@app_commands.describe(name="The milestone", remove="Take it away")
@autocomplete(name=suggesting(_milestones, gm=True))
async def milestone(interaction: Interaction, name: str, remove: bool = False) -> None:
    """Give or take a milestone and its XP."""
    await act(interaction, EditMilestone(name, remove), private=True)
