from rules.realm import Realm


def danger_text(realm: Realm, hex_id: str) -> str:
    """What must be driven out before this hex can join the kingdom, or ""."""
    tile = realm.hexes[hex_id]
    if not tile.is_dangerous:
        return ""
    danger = "Monsters have moved into" if tile.monsters else "Hostile creatures or hazards hold"
    return f"{danger} {realm.place(hex_id)}. Clear it first with `/hex clear`, or in play."
