"""Settlements becoming the kingdom's, ceasing to be, and serving as its capital."""

from collections.abc import Iterable

from rules.base.wording import counted
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import bar_to_joining
from rules.derived.known_groups import is_freehold, known_groups
from rules.derived.secondary_territory import secondary_territory
from rules.engine.border_changes import changing_borders
from rules.engine.effect_text import lock_duration
from rules.engine.milestones import earn_milestone, record_deed
from rules.engine.relations import end_relations
from rules.model.decisions import Decision
from rules.model.scenes import Scene
from rules.model.settlements import Settlement

PLEDGE = "pledge-of-fealty"


def gain_settlement(game: Game, settlement: Settlement, why: str) -> None:
    """Adds a new settlement, or a freehold with all its structures, to the kingdom. Its hex must be claimed."""
    first = not game.own_settlements()
    end_relations(game, settlement.hex, "it is part of the kingdom now")
    game.kingdom.affairs.groups.pop(settlement.hex, None)
    settlement.freehold, settlement.joined_in = False, game.turn
    game.settlements[settlement.hex] = settlement
    game.note(f"{settlement.name} is a {settlement.type} of the kingdom", why, hexes=[settlement.hex])
    earn_milestone(game, settlement.type)
    if first:
        move_capital(game, settlement.hex, "it is the kingdom's only settlement")
    else:
        record_deed(game, "second-settlement")


def release_settlements(game: Game, hexes: Iterable[str], why: str = "its hex is lost") -> None:
    """Call this inside `changing_borders`, since losing the capital changes which land is primary."""
    kingdom, capital = game.kingdom, game.kingdom.capital
    for hex_id in hexes:
        settlement = game.settlements.get(hex_id)
        if settlement and not settlement.freehold:
            settlement.freehold = True
            game.note(f"{settlement.name} becomes a freehold", f"{why}; it keeps its whole grid", hexes=[hex_id])
    if capital and game.settlements[capital].freehold:
        kingdom.capital = None
        game.note("The kingdom has no capital", "until it has one, its largest piece is the primary territory")
        ask(game, Decision("new-capital", "Which settlement is the new capital?", Scene("A new capital")))


def move_capital(game: Game, hex_id: str, why: str) -> None:
    with changing_borders(game):
        game.kingdom.capital = hex_id
        game.note(f"{game.settlements[hex_id].name} is the capital", why, hexes=[hex_id])


def bar_to_pledging(realm: Realm, key: str) -> str:
    """Why this group can't be asked for a Pledge of Fealty, whatever the kingdom's skills, or ""."""
    group = known_groups(realm)[key]
    if group.nation:
        return f"{group.name} answers to a nation, and so can't pledge."
    if is_freehold(realm, key) and not realm.holds(key) and (bar := bar_to_joining(realm, key)):
        return f"{bar} Until then it can't pledge."
    return ""


def freehold_standing(realm: Realm, hex_id: str) -> str:
    """A sentence on whether an explored freehold can join the kingdom, and how."""
    if not realm.founded or hex_id not in known_groups(realm):
        return "It gives the kingdom nothing."
    if bar := bar_to_pledging(realm, hex_id):
        return f"It gives the kingdom nothing. {bar}"
    for lock in realm.kingdom.locks:
        if lock.activity == PLEDGE and lock.only in ("", hex_id):
            return f"It gives the kingdom nothing, and its Pledge of Fealty is barred {lock_duration(lock)}."
    return "It gives the kingdom nothing until it joins by `/settlement pledge`."


def _candidates(realm: Realm, decision: Decision) -> list[Option]:
    if realm.kingdom.capital:
        return []
    secondary = secondary_territory(realm)
    ranked = sorted(realm.own_settlements(), key=lambda place: (place.hex in secondary, -len(place.buildings)))
    claimed = realm.kingdom.claimed
    cut_off = {hex_id: len(claimed) - len(piece) for piece in realm.grid.pieces(claimed) for hex_id in piece}
    return [Option(place.hex, place.name, _as_capital(place, cut_off[place.hex])) for place in ranked]


def _as_capital(settlement: Settlement, cut_off: int) -> str:
    text = f"{settlement.type} in {settlement.hex}"
    return f"{text} · leaves {counted(cut_off, 'hex', 'hexes')} secondary" if cut_off else text


@question("new-capital", _candidates, always_ask=True)
def _name_capital(game: Game, decision: Decision, hex_id: str) -> None:
    move_capital(game, hex_id, "named by the leaders")
