"""Armies as the map's text and a hex's card name them."""

from rules.base.wording import listed
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in
from rules.model.armies import Army


def seen_enemies_in(realm: Realm, hex_id: str) -> list[Army]:
    return [army for army in armies_in(realm, hex_id, enemy=True) if army.seen]


def armies_text(armies: list[Army]) -> str:
    """`First Foot (infantry) and Outriders (cavalry, fortified)`."""
    return listed(f"{army.name} ({army.type}{', fortified' if army.garrison else ''})" for army in armies)
