"""A battle's state in words, for its message and its picture."""

from rules.base.dice import middling
from rules.base.wording import capitalised, listed
from rules.battles.aftermath import battle_name
from rules.battles.fight import Fight, rules_of_battle
from rules.battles.figures import has_mark, holders, is_concealed, is_pinned, value_of
from rules.core.realm import Realm
from rules.model.battles import Battle, Fighter


def fight_to_read(realm: Realm, battle: Battle) -> Fight:
    """For its legal moves and their chances. Never play on it: it would edit the battle."""
    return Fight(battle, rules_of_battle(realm.rules), middling)


def battle_title(realm: Realm, battle: Battle) -> str:
    return capitalised(battle_name(realm, battle))


def battle_stage(battle: Battle) -> str:
    return battle.outcome.label if battle.outcome else f"Round {battle.round}"


def army_conditions(fighter: Fighter) -> list[str]:
    """The gravest first, and without where it stands."""
    if not fighter.is_standing:
        return [fighter.gone or "defeated"]
    held = {
        "routed": fighter.routed,
        "pinned": is_pinned(fighter),
        **{f"{it} {value_of(fighter, it)}": value_of(fighter, it) > 0 for it in ("shaken", "weary", "mired")},
        "outflanked": has_mark(fighter, "outflanked") or has_mark(fighter, "exposed"),
        "guarding": has_mark(fighter, "guarded") or has_mark(fighter, "shielded"),
        "reckless": fighter.reckless,
        "concealed": is_concealed(fighter),
    }
    return [word for word, is_held in held.items() if is_held]


def army_position(fight: Fight, fighter: Fighter, *, brief: bool = False) -> str:
    """Empty for an army that is out of the fight. A `brief` one has no names."""
    if not fighter.is_standing:
        return ""
    if fighter.fort is not None:
        return "fortified" if brief else f"fortified: {fight.battle.forts[fighter.fort].name}"
    if foes := holders(fight, fighter):
        return "engaged" if brief else f"engaged with {listed(fight.fighters[foe].name for foe in foes)}"
    return "distant" if fighter.distant else "near"
