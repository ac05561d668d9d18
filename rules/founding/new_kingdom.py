from rules.advancement.feats import grant_feat
from rules.base.terms import Rank
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.settlement_lookup import unused_name
from rules.founding.choices import Blueprint
from rules.founding.draft import new_draft, open_blueprint
from rules.leaders.assignment import earn_council_milestone
from rules.model.kingdom import Kingdom
from rules.settlements.establish_settlement import found_village, founding_warnings
from rules.territory.join_and_lose import join_hexes


class FoundQuickly(Action, frozen=True, stored_as="FoundQuickly"):
    name: str
    hex: str
    capital: str

    def apply(self, game: Game) -> None:
        draft = new_draft(game, self.name, self.hex, self.capital)
        if begun := game.campaign.draft:
            game.confirm(
                f"The guided founding of {begun.name} is under way, and its choices and players would be dropped. "
                "To finish it instead, give `/kingdom found` without quick.",
                "Found it quickly anyway",
            )
        _found(game, Blueprint(game, draft), guided=False)


class FoundFromDraft(Action, frozen=True, stored_as="FoundFromDraft"):
    def apply(self, game: Game) -> None:
        _found(game, open_blueprint(game), guided=True)


def _found(game: Game, blueprint: Blueprint, *, guided: bool) -> None:
    draft, government = blueprint.draft, blueprint.government
    kingdom = Kingdom(
        draft.name,
        blueprint.charter.key,
        blueprint.heartland.key,
        government.key,
        "infamy" if blueprint.infamous else "fame",
        blueprint.scores,
        dict.fromkeys(blueprint.skills, Rank.TRAINED),
        blueprint.leaders,
        blueprint.invested,
    )
    for track in kingdom.ruins.values():
        track.threshold = game.rules.tables.ruin_threshold
    kingdom.progress.by_vote = bool(draft.step)
    game.campaign.kingdom, game.campaign.draft = kingdom, None
    if warnings := founding_warnings(game, draft.hex, draft.capital):
        game.confirm(" ".join(warnings), "Found it anyway")
    game.report.title = f"{kingdom.name} is founded"
    game.note(government.name, f"{blueprint.charter.name} charter, {blueprint.heartland.name} heartland")
    game.note("Abilities", " · ".join(f"{ability.label} {score}" for ability, score in kingdom.scores.items()))
    game.note("Trained", listed(skill.label for skill in kingdom.ranks))
    grant_feat(game, government.feat, f"it comes with {government.name}", guided=guided)
    join_hexes(game, [draft.hex], "is the heartland", earns_xp=False)
    found_village(game, draft.hex, unused_name(game, draft.capital, draft.hex), "founded with it")
    earn_council_milestone(game)
    casting = "" if draft.players else "the players get their roles, by button or /leader assign, and "
    game.report.footer = f"Next: {casting}/turn start opens turn 1."
