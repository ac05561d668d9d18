"""For tables that roll their own d20s. The bot still rolls every other die."""

from msgspec.structs import replace

from rules.action import Action
from rules.dice import Roller
from rules.game import Context
from rules.model.campaign import Campaign
from rules.play import Result, play
from rules.refusal import NeedsRoll


def play_with_real_dice(
    campaign: Campaign, action: Action, roll: Roller, context: Context, entered: tuple[int, ...]
) -> Result:
    """Each try starts afresh, with one more d20 entered, until the action needs no more."""
    waiting = iter(entered)

    def roll_all_but_d20s(faces: int) -> int:
        die = next(waiting, None) if faces == 20 else roll(faces)
        if die is None:
            raise NeedsRoll(another=bool(entered))
        return die

    return play(campaign, action, roll_all_but_d20s, replace(context, entered=(*context.entered, *entered)))
