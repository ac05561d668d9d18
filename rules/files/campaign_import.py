"""Replaces the campaign with one of this bot's exports, keeping the GM's preparation where it can."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.structs import parts_of
from rules.base.wording import counted, listed, quoted, shortened
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.derived.leader_roles import leader_text, player_roles
from rules.files.attachments import lead_with, note_unused, refuse_mistakes
from rules.files.campaign_dry_run import require_playable
from rules.files.campaign_validation import house_rule_mistakes, mistakes_in
from rules.files.kept_preparation import with_preparation
from rules.files.lost_preparation import missing_preparation
from rules.files.references.places import add_hidden_hexes
from rules.files.upgrade import house_rules_in, upgraded
from rules.gm.map_grid import grid_text
from rules.model.campaign import FORMAT, Campaign, HouseRules, new_campaign
from rules.model.hexes import Hex
from rules.model.settlements import Settlement

MOST_LISTED = 30


class RestoreCampaign(Action, frozen=True, stored_as="RestoreCampaign"):
    """Made only by `read_export`, which checks the campaign first."""

    campaign: Campaign
    secrets: bool = True
    unknown: tuple[str, ...] = ()
    lacks_picture: bool = False  # this table doesn't store the file of the campaign's picture

    @classmethod
    def load(cls, fields: bytes | str) -> "RestoreCampaign":
        """Upgrades the campaign too: an older release may have stored this action for a preview's Apply button."""
        saved = msgspec.json.decode(fields)
        upgraded(saved["campaign"])
        return msgspec.convert(saved, cls, str_keys=True)  # JSON has only text for keys, and votes go by seat

    def apply(self, game: Game) -> None:
        game.report.title = "A kingdom is imported" if self.campaign.kingdom else "A campaign is imported"
        here = Realm(game.campaign)
        merged = with_preparation(self.campaign, here, is_players_copy=not self.secrets)
        if self.lacks_picture and merged.picture:
            merged.picture = replace(merged.picture, drawn_on=False)
        if here.campaign == merged or (not self.secrets and _players_copy(here) == self.campaign):
            game.note("Nothing changes", "this table already has all that the file holds", secret=True)
            return
        game.replace_campaign(merged)
        _renumber(game)
        lead_with(game, [*self._summary(game, here), *_note_preparation(game, here, Realm(self.campaign))])
        if game.founded:
            game.note(f"{game.kingdom.name} carries on from turn {game.turn}", "`/kingdom show` has its sheet")
            if players := [leader_text(game, role) for role in player_roles(game)]:
                why = "in another server than the file's, nobody plays them until `/leader assign` names a member"
                game.note(listed(players), why, secret=True)
        if self.unknown:
            note_unused(game, [(listed(self.unknown), "this release has no such field")])

    def _summary(self, game: Game, here: Realm) -> Iterator[tuple[str, str]]:
        if here.campaign != new_campaign():
            yield "Replaced", _contents(here)
        yield "Imported", _contents(Realm(self.campaign))
        if game.grid != here.grid:
            yield "Grid", grid_text(game.grid)
        if self.lacks_picture:
            why = "maps are drawn until you give `/gm import` the picture that came with the export. Its fit is saved"
            yield "⚠️ The map's picture isn't stored here", why
        if game.campaign.house_rules != here.campaign.house_rules:
            built_in = game.campaign.house_rules == HouseRules()
            yield "House rules", "back to the built-in ones" if built_in else "the file's own"
        if not self.secrets:
            yield "This is a player's copy", "it has none of the GM's hexes, secrets, notes or open decisions"


def _players_copy(realm: Realm) -> Campaign:
    return replace(campaign_for_players(realm.campaign), picture=None)


def _note_preparation(game: Game, here: Realm, file: Realm) -> list[tuple[str, str]]:
    """Notes which of the GM's preparation is lost and which is kept, and returns a summary line for each."""
    lost, lacking = missing_preparation(here, game), missing_preparation(here, file)
    kept = {kind: _without(things, lost.get(kind, [])) for kind, things in lacking.items()}
    summary = []
    for fate, by_kind in (("⚠️ Replaced or lost", lost), ("Kept from this table", kept)):
        game.section = fate
        kinds = {kind: things for kind, things in by_kind.items() if things}
        for kind, things in kinds.items():
            game.note(kind, listed(things, most=MOST_LISTED), secret=True)
        if kinds:
            summary.append((fate, " · ".join(f"{kind} ({len(things):,})" for kind, things in kinds.items())))
    game.section = ""
    return summary


def _without(things: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [thing for thing in things if thing not in unwanted]


def read_export(document: dict[str, Any]) -> RestoreCampaign:
    state, secrets = document.get("kingdom"), document.get("secrets") is not False
    for version in (document["format"], *([state.get("format")] if isinstance(state, dict) else [])):
        if isinstance(version, int) and version > FORMAT:
            raise Refusal("A newer release of Kingdom Bot wrote that file. The bot's host needs to upgrade it first.")
    try:
        if isinstance(state, dict) and state.get("format") in range(1, FORMAT):
            refuse_mistakes(house_rule_mistakes(house_rules_in(state)))
            upgraded(state)
        campaign = msgspec.convert(state, Campaign, strict=False)
        if not secrets:
            add_hidden_hexes(campaign)
    except (msgspec.ValidationError, RecursionError) as error:
        where = str(error).replace("`$", "`kingdom").replace("`", "")
        for name, kind in (("hexes", Hex), ("settlements", Settlement)):
            if f"kingdom.{name}[...]" in where:
                where = where.replace("[...]", f"[{_first_unreadable_key(state, name, kind)}]", 1)
        raise Refusal(f"That export has been damaged or wrongly edited: {where[:300]}. Export it again.") from error
    refuse_mistakes(mistakes_in(campaign))
    require_playable(campaign)
    unknown = dict.fromkeys(quoted(name) for name in _unknown_fields(state, campaign))
    return RestoreCampaign(campaign, secrets, tuple(unknown))


def _first_unreadable_key(state: Any, name: str, kind: type) -> str:  # noqa: ANN401
    """The key of the entry that can't be read, which msgspec's error leaves out."""
    for key, entry in state[name].items():
        try:
            msgspec.convert(entry, kind, strict=False)
        except (msgspec.ValidationError, RecursionError):
            return shortened(key, 20)
    return "..."


def _unknown_fields(given: Any, read: object) -> Iterator[str]:  # noqa: ANN401
    if isinstance(read, msgspec.Struct):
        yield from (name for name in given if name not in (*read.__struct_fields__, read.__struct_config__.tag_field))
    for key, part in parts_of(read):
        if isinstance(given, list) or key in given:
            yield from _unknown_fields(given[key], part)


def _contents(realm: Realm) -> str:
    parts = [f"a map of {counted(len(realm.hexes), 'hex', 'hexes')}", counted(len(realm.settlements), "settlement")]
    if realm.founded:
        kingdom = realm.kingdom
        parts.insert(0, f"{kingdom.name} (level {kingdom.level}, Size {len(kingdom.claimed)}, turn {realm.turn})")
    return listed(parts)


def _renumber(game: Game) -> None:
    """Renumbers the imported decisions and proposals, so that no button already posted in the server can reach one."""
    decisions, proposals = game.campaign.decisions, game.kingdom.turn.proposals if game.founded else []
    numbers = [*(it.number for it in decisions), *(it.number for it in proposals)]
    shift = max(0, game.next_decision - min(numbers, default=0))
    decisions[:] = [replace(decision, number=decision.number + shift) for decision in decisions]
    proposals[:] = [replace(proposal, number=proposal.number + shift) for proposal in proposals]
    game.next_decision = max([game.next_decision, *(number + shift + 1 for number in numbers)])
