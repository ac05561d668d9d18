"""Filling in a command's other options, for trials of every option in the tree."""

from tests.support.army_files import army_actor

# What a command needs besides the option on trial. `...` stands for an option's first suggestion, as does leaving out
# a required one. The key is a command, or a command and the option on trial.
NEEDS = {
    "gm edit allowance": {"step": "leadership", "by": 1},
    "gm edit allowance step": {"by": 1},
    "gm edit lockout group": {"activity": "send-diplomatic-envoy"},
    "gm edit feature": {"name": "Springs"},
    "gm edit feature name": {"text": "Warm"},
    "gm edit feat": {"remove": True},
    "gm edit settlement": {"dc": 20},
    "gm edit lot": {"state": "rubble"},
    "gm edit grid": {"water": "all"},
    "gm edit grid strip": {},
    "gm edit exhibit": {"kind": "beast"},
    "gm army": {"name": "Lurkers", "enemy": True, "hex": ..., "level": 15},
    "gm import": {"file": ("army.json", army_actor())},
    "gm army name": {"hp": 1},
    "odds army": {"activity": "garrison-army"},
    "gm battle hex": {"field": "rain"},
    "gm group": {"dc": 20},
    "gm event place": {"name": "Squatters"},
    "gm event about": {"name": "Squatters"},
    "gm event skill": {"name": "A comet"},
    "gm table story": {"name": "Squatters", "turn": "in 3 turns"},
    "gm table story event": {"name": "A comet"},
    "gm table story skill": {"name": "A comet"},
    "gm table deadline": {"turn": "in 3 turns"},
    "gm table deadline turn": {"what": "The bridge"},
    "gm table calendar months": {"start": "1204"},
    "gm reward why": {"what": "+1 xp"},
    "gm rules setting": {"value": "dc"},
    "gm rules value": {"setting": ...},
    "gm hex": {"hostile": True},
    "gm modifier": {"value": 1},
    "gm modifier lift": {},
    "gm note": {"text": "Bandits"},
    "gm schedule": {"when": "Friday 19:00"},
    "gm settlement": {"name": "Newhold", "freehold": False},
    "gm place": {"structure": "houses"},
    "gm set": {"by": 1},
    "kingdom found": {"name": "Greenmarch", "capital": "Oakhold", "quick": True},
    "leader bonus": {"bonus": 2},
    "leader assign": {"name": "Jubilost"},
    "leader invest": {"invested": False},
    "leader appoint": {"name": "Jubilost"},
    "odds hex": {"activity": "claim-hex"},
    "odds settlement": {"activity": "demolish"},
    "odds group": {"activity": "send-diplomatic-envoy"},
    "odds choice": {"activity": "build-structure"},
    "settlement found": {"name": "Newhold"},
    "settlement build lot": {"structure": "houses"},
    "activity": {"name": "abandon-hex"},
    "activity leader": {"name": "celebrate-holiday"},
    "activity skill": {"name": "quell-unrest"},
}
NEEDS |= {key.replace("activity", "propose"): needs for key, needs in NEEDS.items() if key.startswith("activity")}


def needs_of(command, option):
    return NEEDS.get(f"{command} {option}", NEEDS.get(command, {}))


def member_for(table, command):
    return table.ruler if command.split()[0] in ("activity", "propose", "odds", "settlement", "army") else table.gm


async def filled_in(table, command, option, given):
    """Every option but this one. They are filled in order, since a suggestion can depend on an earlier option."""
    name, filled = command.qualified_name, {}
    for other in command.parameters:
        value = given.get(other.display_name, ... if other.required else None)
        if value is ... and other.autocomplete:
            choices = await table.suggest(name, other.display_name, "", member_for(table, name), **filled)
            value = choices[0]["value"] if choices else None
        if value not in (None, ...):
            filled[other.display_name] = value
    return {other: value for other, value in filled.items() if other != option}
