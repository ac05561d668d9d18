from rules.core.realm import Realm
from rules.model.armies import Army


def is_in_battle(realm: Realm, army: Army) -> bool:
    """Whether it is in the battle under way, or its hex's battle is next in line. If so, it takes no activity."""
    campaign = realm.campaign
    if campaign.battle is None:
        return False
    is_fighting = any(it.army == army.key and it.gone != "withdrawn" for it in campaign.battle.fighters)
    return is_fighting or any(planned.is_due and planned.hex == army.hex for planned in campaign.planned_battles)
