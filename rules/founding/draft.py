"""Filling in a draft, one choice at a time."""

from collections.abc import Iterator

from rules.base.name_matching import clean_name
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import bar_to_joining
from rules.founding.choices import Blueprint
from rules.model.founding import Draft
from rules.model.leaders import Leader


def new_draft(realm: Realm, name: str, typed_hex: str, capital: str) -> Draft:
    _require_unfounded(realm)
    return Draft(clean_name(name, "kingdom's name"), _site(realm, typed_hex), clean_name(capital, "capital's name"))


def open_blueprint(realm: Realm) -> Blueprint:
    """The map may have changed since the draft began, so its site is checked again."""
    _require_unfounded(realm)
    if realm.campaign.draft is None:
        raise Refusal("No kingdom is being founded here. Start with `/kingdom found`.")
    _site(realm, realm.campaign.draft.hex)
    return Blueprint(realm, realm.campaign.draft)


class BeginDraft(Action, frozen=True, stored_as="BeginDraft"):
    """Choices from an unfinished draft are kept, so giving the command again carries on with that draft."""

    name: str
    hex: str
    capital: str

    def apply(self, game: Game) -> None:
        draft = new_draft(game, self.name, self.hex, self.capital)
        if earlier := game.campaign.draft:
            draft.players, draft.picks = earlier.players, earlier.picks
            draft.step, draft.voters, draft.votes = earlier.step, earlier.voters, earlier.votes
        game.campaign.draft = draft
        game.report.title = f"Founding {draft.name}"


class PickForDraft(Action, frozen=True, stored_as="PickForDraft"):
    choice: str
    picks: tuple[str, ...]

    def apply(self, game: Game) -> None:
        blueprint = open_blueprint(game)
        choice = blueprint.choices.get(self.choice)
        if choice is None or not set(self.picks) <= {option.key for option in choice.options}:
            raise Refusal("An earlier choice has ruled that out. Give `/kingdom found` again to see what is open.")
        blueprint.draft.picks[self.choice] = list(self.picks)
        game.report.title = f"Founding {blueprint.draft.name}: {choice.prompt.lower()}"


class CastForDraft(Action, frozen=True, stored_as="CastForDraft"):
    """Gives a role to a player or, with no seat, takes the role from its player."""

    role: Role
    name: str = ""
    seat: int | None = None

    def apply(self, game: Game) -> None:
        draft = open_blueprint(game).draft
        kept = {role: one for role, one in draft.players.items() if role is not self.role and one.player != self.seat}
        draft.players = kept | ({self.role: Leader(clean_name(self.name), self.seat)} if self.seat else {})
        game.report.title = f"Founding {draft.name}: the {self.role.label}"


def _require_unfounded(realm: Realm) -> None:
    if realm.founded:
        raise Refusal(f"{realm.kingdom.name} is already founded here. `/kingdom show` has its sheet.")


def suggested_capital(realm: Realm) -> str:
    """The party's hex if a capital can stand there, or else the middle one of those where it can, or ""."""
    sites = list(_capital_sites(realm))
    if realm.campaign.party_hex in sites:
        return realm.campaign.party_hex
    return sites[len(sites) // 2] if sites else ""


def has_capital_site(realm: Realm) -> bool:
    return any(_capital_sites(realm))


def _capital_sites(realm: Realm) -> Iterator[str]:
    return (hex_id for hex_id, tile in realm.hexes.items() if tile.is_scouted and _is_habitable(realm, hex_id))


def _is_habitable(realm: Realm, hex_id: str) -> bool:
    tile = realm.hexes[hex_id]
    return not (tile.is_water or tile.is_dangerous or hex_id in realm.settlements)


def _site(realm: Realm, typed: str) -> str:
    hex_id = find_hex(realm, typed)
    if not _is_habitable(realm, hex_id):
        raise Refusal(
            f"A capital needs safe, dry, unsettled land. Pick another hex, or change {hex_id} with `/gm hex`."
        )
    if bar := bar_to_joining(realm, hex_id):
        raise Refusal(bar)
    return hex_id
