"""What a hex's features give when it joins the kingdom."""

from collections.abc import Sequence

from rules.base.terms import Ability
from rules.core.game import Game
from rules.derived.terrain_features import feature_text, with_feature
from rules.engine.apply_effects import apply_effects
from rules.engine.held_modifiers import add_modifier
from rules.engine.milestones import earn_milestone
from rules.model.effects import Effects, Lose
from rules.model.hexes import Feature, FeatureKind
from rules.model.modifiers import ModifierType
from rules.model.scenes import Scene

FEATURE_BONUS = 2
REWARDS: dict[FeatureKind, tuple[Effects, tuple[Ability, ...]]] = {
    FeatureKind.LANDMARK: ((Lose("unrest", "1d4"),), (Ability.CULTURE, Ability.ECONOMY)),
    FeatureKind.REFUGE: ((Lose("any-ruin"),), (Ability.LOYALTY, Ability.STABILITY)),
}


def reveal_rewards(game: Game, hex_id: str) -> None:
    """Claiming a hex reveals a secret Landmark or Refuge. Other secret features stay hidden until the GM shows them."""
    for feature in game.hexes[hex_id].secret:
        if feature.kind in REWARDS:
            tile = game.hexes[hex_id]
            still_hidden = tuple(other for other in tile.secret if other != feature)
            game.edit_hex(hex_id, secret=still_hidden, features=with_feature(tile.features, feature))
            game.note(f"Found in {game.place(hex_id)}", feature_text(game, feature), hexes=[hex_id])
            game.revealed_secret = True


def give_feature_rewards(game: Game, hex_id: str, *, withheld: bool = False, known: Sequence[Feature] = ()) -> None:
    """Gives each feature's reward, once for as long as the hex is held.

    `known` features are marked as rewarded but give nothing. `withheld` does that for all of them, and says so.
    """
    for feature in (*known, *game.hexes[hex_id].features):
        mark = f"{hex_id} {feature.detail if feature.boon else feature.kind}"
        if (feature.kind in REWARDS or feature.boon) and not feature.of_fort and mark not in game.kingdom.enjoyed:
            game.kingdom.enjoyed.append(mark)
            if withheld:
                game.note(f"No reward from its {feature_text(game, feature)}", "the kingdom once abandoned this hex")
            elif feature not in known:
                _reward(game, hex_id, feature)


def forget_rewards(game: Game, lost: set[str]) -> None:
    game.kingdom.enjoyed[:] = [mark for mark in game.kingdom.enjoyed if mark.partition(" ")[0] not in lost]


def _reward(game: Game, hex_id: str, feature: Feature) -> None:
    if feature.boon:
        apply_effects(game, feature.boon.on_joining, Scene(feature.detail, hexes=(hex_id,)))
        return
    effects, abilities = REWARDS[feature.kind]
    source = f"{feature.detail or game.hexes[hex_id].name or hex_id} is a {feature.kind}"
    apply_effects(game, effects, Scene(source, hexes=(hex_id,)))
    add_modifier(game, ModifierType.CIRCUMSTANCE, FEATURE_BONUS, abilities, "through-next-turn", source, hex_id=hex_id)
    earn_milestone(game, feature.kind)
