"""The feats and level features that work once a turn."""

from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import has_feat


def is_ready(realm: Realm, key: str) -> bool:
    """Whether the kingdom has this once-a-turn benefit, and hasn't used it."""
    return has_feat(realm, key) and key not in realm.kingdom.turn.feats_used


def use_if_ready(game: Game, key: str) -> bool:
    ready = is_ready(game, key)
    if ready:
        game.kingdom.turn.feats_used.append(key)
    return ready
