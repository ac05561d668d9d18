"""Armies and battles, as the map, the board and other cards name them."""

from rules.base.wording import listed
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in
from rules.model.armies import Army


def seen_enemies_in(realm: Realm, hex_id: str) -> list[Army]:
    return [army for army in armies_in(realm, hex_id, enemy=True) if army.seen]


def armies_text(armies: list[Army]) -> str:
    """`First Foot (infantry) and Outriders (cavalry, fortified)`."""
    return listed(f"{army.name} ({army.type}{', fortified' if army.garrison else ''})" for army in armies)


def battle_news(realm: Realm) -> list[str]:
    """The battle that is being fought, those that wait for it, and those that the turn's end will start."""
    battle, gambits = realm.campaign.battle, realm.campaign.forces.gambits
    news = []
    if battle and not battle.outcome:
        news.append(f"A battle is being fought at {realm.place(battle.hex)}: /battle show")
    if waiting := [realm.place(plan.hex) for plan in realm.campaign.planned_battles if plan.is_due]:
        news.append(f"Next to be fought: {listed(waiting, most=3)}")
    if gambits:
        news.append(f"Battle as the turn ends: {listed((realm.place(it.hex) for it in gambits), most=3)}")
    return news
