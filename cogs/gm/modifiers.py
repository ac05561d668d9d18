from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.groups import edit, gm
from cogs.kit.acting import act
from cogs.kit.looking import Sight
from cogs.kit.suggesting import Filled, suggesting
from rules.advancement.perks import picks_of
from rules.decisions import Option
from rules.gm.modifiers import TYPES, ImposeModifier, LiftModifier, held_options, modifier_targets
from rules.gm.progress import EditFeat, EditMilestone
from rules.refusal import Refusal


def _feats(sight: Sight, filled: Filled) -> Iterator[Option]:
    feats = sight.realm.rules.feats
    for key in dict.fromkeys([*feats, *(taken.feat for taken in sight.realm.kingdom.progress.feats)]):
        yield Option(key, feats[key].name if key in feats else key, "held" if picks_of(sight.realm, key) else "")


def _milestones(sight: Sight, filled: Filled) -> Iterator[Option]:
    earned = sight.realm.kingdom.progress.milestones
    for key, milestone in sight.realm.rules.milestones.items():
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
@app_commands.autocomplete(
    to=suggesting(lambda sight, _: (Option(*t) for t in modifier_targets(sight.realm).items()), gm=True, several=True),
    kind=suggesting(lambda sight, _: (Option(*kind) for kind in TYPES.items())),
    lift=suggesting(lambda sight, _: held_options(sight.realm), gm=True),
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
    await act(
        interaction, LiftModifier(lift) if lift else ImposeModifier(value or 0, to, kind, turns, why), private=True
    )


@edit.command()
@app_commands.describe(name="The feat", remove="Take it away")
@app_commands.autocomplete(name=suggesting(_feats, gm=True))
async def feat(interaction: Interaction, name: str, remove: bool = False) -> None:
    """Give or take a feat."""
    await act(interaction, EditFeat(name, remove), private=True)


@edit.command()
@app_commands.describe(name="The milestone", remove="Take it away")
@app_commands.autocomplete(name=suggesting(_milestones, gm=True))
async def milestone(interaction: Interaction, name: str, remove: bool = False) -> None:
    """Give or take a milestone and its XP."""
    await act(interaction, EditMilestone(name, remove), private=True)
