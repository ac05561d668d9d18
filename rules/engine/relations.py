"""Beginning and ending diplomatic relations and trade agreements."""

from rules.core.game import Game
from rules.derived.known_groups import group_name, known_groups
from rules.engine.apply_effects import call
from rules.engine.held_modifiers import end_modifiers
from rules.engine.milestones import earn_milestone
from rules.model.affairs import Group
from rules.model.scenes import Scene


def kept_group(game: Game, key: str) -> Group:
    """The group's stored record, to edit. A freehold's is created on first use."""
    return game.kingdom.affairs.groups.setdefault(key, known_groups(game)[key])


def establish_relations(game: Game, key: str, why: str) -> None:
    if key in known_groups(game):
        kept_group(game, key).relations = True
        game.note(f"Diplomatic relations with {group_name(game, key)}", why)
        envoys = (f"send-diplomatic-envoy group:{key}",)
        end_modifiers(game, lambda modifier: modifier.to == envoys, "relations are restored")
        earn_milestone(game, "relations")


def make_trade_agreement(game: Game, key: str, why: str) -> None:
    if key in known_groups(game):
        kept_group(game, key).trade_agreement = True
        game.note(f"A trade agreement with {group_name(game, key)}", why)
        earn_milestone(game, "trade-agreement")


def end_trade_agreement(game: Game, key: str, why: str) -> None:
    if key in known_groups(game) and (group := kept_group(game, key)).trade_agreement:
        group.trade_agreement = False
        game.note(f"The trade agreement with {group_name(game, key)} ends", why)


def end_relations(game: Game, key: str, why: str) -> None:
    """Ends any trade agreement with the group too."""
    end_trade_agreement(game, key, why)
    if key in known_groups(game) and (group := kept_group(game, key)).relations:
        group.relations = False
        game.note(f"Diplomatic relations with {group_name(game, key)} end", why)


@call("relations", "diplomatic relations begin")
def _begin_relations(game: Game, scene: Scene, _: str) -> None:
    establish_relations(game, scene.group, scene.source)


@call("trade-agreement", "a trade agreement is made")
def _make_agreement(game: Game, scene: Scene, _: str) -> None:
    make_trade_agreement(game, scene.group, scene.source)
