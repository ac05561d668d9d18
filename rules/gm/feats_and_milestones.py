"""The GM gives or takes a feat or a milestone."""

from rules.advancement.feats import grant_feat, is_new, remove_feat
from rules.base.refusal import Refusal
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.feat_benefits import picks_of
from rules.engine.milestones import earn_milestone
from rules.engine.tracks import change_xp


class EditFeat(Action, frozen=True, stored_as="EditFeat"):
    """Giving a feat ignores its level and prerequisites."""

    name: str
    remove: bool = False

    def apply(self, game: Game) -> None:
        game.report.title = "The kingdom's feats change"
        # By key first, since house rules may no longer define a feat that the kingdom holds.
        if self.remove and picks_of(game, self.name):
            remove_feat(game, self.name, "the GM's ruling")
            return
        feat = look_up(self.name, game.rules.feats, "feat")
        if self.remove and not picks_of(game, feat.key):
            raise Refusal(f"The kingdom doesn't have {feat.name}. `/kingdom show` lists its feats.")
        if self.remove:
            remove_feat(game, feat.key, "the GM's ruling")
        elif is_new(game, feat):
            grant_feat(game, feat.key, "the GM's gift")
        else:
            raise Refusal(f"The kingdom has all that {feat.name} can give. Pick another feat, or use remove.")


class EditMilestone(Action, frozen=True, stored_as="EditMilestone"):
    """The milestone's XP is given or taken back with it."""

    name: str
    remove: bool = False

    def apply(self, game: Game) -> None:
        milestone, earned = look_up(self.name, game.rules.milestones, "milestone"), game.kingdom.progress.milestones
        if (milestone.key in earned) is not self.remove:
            state = "hasn't earned that milestone" if self.remove else "has that milestone already"
            raise Refusal(f"The kingdom {state}. To change only its XP, use `/gm set`.")
        game.report.title = f"Milestone: {milestone.name}"
        if self.remove:
            del earned[milestone.key]
            change_xp(game, -milestone.xp, "the GM takes the milestone back")
        else:
            earn_milestone(game, milestone.key)
