"""What the GM and the table are each told when hexes have been edited."""

from msgspec.structs import replace

from rules.base.refusal import NothingChanges
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import places
from rules.derived.ownership import neighbour_at
from rules.derived.terrain_features import feature_text, hex_hint, terrain_text
from rules.gm.hex_fields import HEX_FIELDS
from rules.model.hexes import Hex
from rules.territory.claim_rewards import give_feature_rewards


def explain_edits(game: Game, before: dict[str, Hex | None], *, ignore_names: bool = False) -> None:
    """Tells the GM how each edited hex now is. Players hear only of visible changes, and only after the founding."""
    changed = [hex_id for hex_id, old in before.items() if old != game.hexes[hex_id]]
    if not changed:
        raise NothingChanges(
            "That changes nothing. Give a terrain, a feature to add or remove, a name or another option."
        )
    tell_the_gm(game, changed, ignore_names=ignore_names)
    if game.founded:
        tell_the_table(game, {hex_id: before[hex_id] for hex_id in changed if game.hexes[hex_id].explored})


def tell_the_gm(game: Game, changed: list[str], *, ignore_names: bool) -> None:
    """Hexes that are alike share a line. With `ignore_names`, they do so even if their names and notes differ."""
    alike: dict[Hex, list[str]] = {}
    for hex_id in changed:
        tile = game.hexes[hex_id]
        alike.setdefault(replace(tile, name="", notes="") if ignore_names else tile, []).append(hex_id)
    for tile, hexes in alike.items():
        game.note(places(game, hexes), _whole_text(game, tile), hexes=hexes, secret=True)


def tell_the_table(game: Game, before: dict[str, Hex | None]) -> None:
    """`before` has only hexes that are now explored."""
    news: dict[tuple[str, str], list[str]] = {}
    for hex_id, old in before.items():
        if (face := _visible_part(game.hexes[hex_id])) != (old and old.explored and _visible_part(old)):
            hint = hex_hint(game, hex_id) + (" · hostile" if face.is_dangerous else "")
            hint += "" if face.reconnoitred else " · not yet reconnoitred"
            if neighbour := neighbour_at(game, hex_id):
                hint += f" · held by {neighbour.name}"
            news.setdefault((_kind_of_news(old, face), hint), []).append(hex_id)
    for (kind, hint), hexes in news.items():
        game.note(f"{kind} {places(game, hexes)}", hint, hexes=hexes)
        game.report.focus += hexes
    for hex_id, old in before.items():
        if old and game.holds(hex_id):
            give_feature_rewards(game, hex_id, known=old.features)


def _kind_of_news(old: Hex | None, now: Hex) -> str:
    if not (old and old.explored):
        return "Explored" if now.reconnoitred else "Seen"
    return "Reconnoitred" if now.reconnoitred and not old.reconnoitred else "News of"


def _visible_part(tile: Hex) -> Hex:
    return Hex(tile.terrains, tile.features, name=tile.name, hostile=tile.is_dangerous, reconnoitred=tile.reconnoitred)


def _whole_text(realm: Realm, tile: Hex) -> str:
    parts = [terrain_text(tile), *(feature_text(realm, feature) for feature in tile.features)]
    parts += [f"secret {feature_text(realm, feature)}" for feature in tile.secret]
    parts += ["" if tile.explored else "unexplored", "hostile" if tile.hostile else ""]
    parts += [mark.text(tile) for mark in HEX_FIELDS]
    return " · ".join(filter(None, parts))
