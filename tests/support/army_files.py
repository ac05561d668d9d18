"""Files of armies, written for these tests."""

import json

ARMIES = """\
# The spring campaign
[[armies]]
name = "Wolf Riders"
enemy = true
type = "cavalry"
level = 5
hex = "2.2"
hp = 5
figures = "hp 6, ac +1, unique Night Howl"
tactics = ["Darkvision", "Hold the Line"]
gear = ["Magic Armor"]
conditions = ["weary 1"]

[[armies]]
name = "Garde d’Émeraude"
"""


def tactic(name, slot="0", slug=None):
    system = {"category": "army-tactic", "slug": slug, "location": slot, "level": {"value": 1}}
    return {"name": name, "type": "campaignFeature", "system": system}


def effect(name, value=None):
    badge = value and {"type": "counter", "value": value}
    return {"name": name, "type": "effect", "system": {"slug": name.lower(), "badge": badge}}


def army_actor(name="Fen Stalkers", items=None, **changes):
    """Level 6 skirmishers, with figures of their own."""
    system = {
        "details": {"level": {"value": 6}, "description": "<p>They come with the mist.</p>"},
        "traits": {"type": "skirmisher", "rarity": "rare", "value": []},
        "scouting": 16,
        "recruitmentDC": 24,
        "consumption": 2,
        "ac": {"value": 23, "potency": 1},
        "saves": {"maneuver": 18, "morale": 11},
        "attributes": {"hp": {"value": 5, "max": 5, "routThreshold": 1, "temp": 0}},
        "weapons": {"melee": {"name": "Spears", "potency": 0}, "ranged": {"name": "Slings", "potency": 1}},
        "resources": {"ammunition": {"value": 5}, "potions": {"value": 2}},
    }
    usual = [
        tactic("Toughened Soldiers", slug="toughened-soldiers"),
        tactic("Mist Walk", "1"),
        tactic("Darkvision", None),
        {"name": "Advance", "type": "campaignFeature", "system": {"category": "army-war-action"}},
        effect("Weary", 2),
        effect("Guarding"),
    ]
    actor = {"name": name, "type": "army", "system": system | changes, "items": usual if items is None else items}
    return json.dumps(actor, indent=2).encode()
