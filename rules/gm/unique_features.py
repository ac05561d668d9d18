"""A GM's one-of-a-kind features, with their effects as a person would type them."""

from functools import partial

from msgspec.structs import replace

from rules.base.name_matching import MAX_TEXT, clean_name, folded, means_nothing
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.engine.effect_text import describe_effects
from rules.engine.held_modifiers import modifier_text
from rules.gm.hex_reports import explain_edits
from rules.gm.hexes import require_room
from rules.gm.typed_effects import read_bonus, read_list, read_shifts
from rules.model.hexes import Boon, Feature, FeatureKind, Hex

MAX_EFFECTS = 6


class InventFeature(Action, frozen=True, stored_as="InventFeature"):
    """Adds the feature, or changes the one of that name. What is left out stays as it is, and `-` empties it."""

    hex: str
    name: str
    text: str = ""
    major: bool | None = None
    secret: bool | None = None
    joining: str = ""
    upkeep: str = ""
    bonus: str = ""
    remove: bool = False

    def apply(self, game: Game) -> None:
        hex_id, name = find_hex(game, self.hex, unexplored=True), clean_name(self.name)
        before = game.hexes[hex_id]
        old = next((feature for feature in invented(before) if folded(feature.detail) == folded(name)), None)
        if self.remove and not old:
            names = listed(feature.detail for feature in invented(before)) or "none"
            raise Refusal(f"{game.place(hex_id)} has no one-of-a-kind feature called {quoted(name)}. It has {names}.")
        shown, hidden = (tuple(other for other in held if other != old) for held in (before.features, before.secret))
        game.edit_hex(hex_id, features=shown, secret=hidden)
        game.report.title = "The map changes"
        if not self.remove:
            boon = self._boon(game, old.boon if old and old.boon else Boon())
            new = Feature(FeatureKind.UNIQUE, old.detail if old else name, boon)
            require_room(game, hex_id, new, force=bool(old and old.is_major))
            is_secret = old in before.secret if self.secret is None else self.secret
            game.edit_hex(hex_id, **{"secret": (*hidden, new)} if is_secret else {"features": (*shown, new)})
            game.note(new.detail, "; ".join(filter(None, [boon.text, *boon_lines(game, boon)])), secret=True)
        explain_edits(game, {hex_id: before})

    def _boon(self, realm: Realm, old: Boon) -> Boon:
        text = "" if means_nothing(self.text) else clean_name(self.text, "text", MAX_TEXT) if self.text else old.text
        return replace(
            old,
            text=text,
            major=old.major if self.major is None else self.major,
            on_joining=read_shifts(self.joining, MAX_EFFECTS) if self.joining else old.on_joining,
            each_upkeep=read_shifts(self.upkeep, MAX_EFFECTS) if self.upkeep else old.each_upkeep,
            modifiers=read_list(self.bonus, partial(read_bonus, realm), MAX_EFFECTS) if self.bonus else old.modifiers,
        )


def invented(tile: Hex) -> list[Feature]:
    return [feature for feature in (*tile.features, *tile.secret) if feature.boon]


def boon_lines(realm: Realm, boon: Boon) -> list[str]:
    lines = {
        "On joining": describe_effects(realm, boon.on_joining) if boon.on_joining else "",
        "Each Upkeep": describe_effects(realm, boon.each_upkeep) if boon.each_upkeep else "",
        "While claimed": listed(modifier_text(realm, modifier) for modifier in boon.modifiers),
    }
    return [f"{when}: {what}" for when, what in lines.items() if what]
