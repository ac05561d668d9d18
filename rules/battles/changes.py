"""Each way in which an army changes in a battle, with all that follows from it."""

from typing import Literal

from msgspec.structs import replace

from rules.armies.figures import BREAKING_POINT
from rules.battles.fight import Fight
from rules.battles.figures import holders, value_of
from rules.model.battle_record import Affliction, Battered, Became, Marked, RolledFlat, Shifted
from rules.model.battles import Mark

SHAKEN_DC, DEFEATED_DC = 11, 16  # of the flat check that damage brings


def damage(fight: Fight, index: int, amount: int) -> None:
    """Follow all of an action's damage with `check_wounds`."""
    fighter = fight.fighters[index]
    fight.wounded.setdefault(index, (value_of(fighter, "shaken") > 0, not fighter.hp))
    if not (before := fighter.hp):
        return
    fighter.hp, fighter.hurt, fight.battle.last_blood = max(0, before - amount), True, fight.battle.round
    fight.note(Shifted(index, "hp", before, fighter.hp))
    if not fighter.hp:
        fight.note(Became(index, "defeated"))
        _end_recklessness(fight, index, *fighter.engaged)


def check_wounds(fight: Fight) -> None:
    """One flat check for each army that was defeated or shaken before the action damaged it."""
    for index, (was_shaken, was_defeated) in fight.wounded.items():
        if was_defeated:
            if not flat_check(fight, index, "defeated", DEFEATED_DC):
                leave(fight, index, "destroyed")
                fight.note(Became(index, "destroyed"))
        elif was_shaken and not flat_check(fight, index, "shaken", SHAKEN_DC):
            adjust(fight, index, "shaken", 1)
    fight.wounded.clear()


def flat_check(fight: Fight, index: int, purpose: Literal["undetected", "shaken", "defeated"], dc: int) -> bool:
    die = fight.roller(20)
    fight.note(RolledFlat(index, purpose, die, dc))
    return die >= dc


def heal(fight: Fight, index: int, amount: int) -> None:
    fighter = fight.fighters[index]
    before = fighter.hp
    set_hp(fight, index, min(fighter.profile.max_hp, before + amount))
    fight.note(Shifted(index, "hp", before, fighter.hp))
    rout_if_broken(fight, index)


def set_hp(fight: Fight, index: int, hp: int) -> None:
    """An army that comes back from defeat is engaged with nobody, since its foes may have found others."""
    fighter = fight.fighters[index]
    if hp and not fighter.hp:
        part(fight, index, *fighter.engaged)
    fighter.hp = hp
    _end_recklessness(fight, index, *fighter.engaged)


def batter(fight: Fight, by: int, index: int, amount: int) -> None:
    fort = fight.battle.forts[index]
    before, fort.hp, fight.battle.last_blood = fort.hp, max(0, fort.hp - amount), fight.battle.round
    fight.note(Battered(by, index, before, fort.hp))
    if not fort.hp:
        for inside in armies_inside(fight, index):
            unfortify(fight, inside)
            adjust(fight, inside, "shaken", 1)


def armies_inside(fight: Fight, fort: int) -> list[int]:
    return [index for index, fighter in enumerate(fight.fighters) if fighter.fort == fort]


def unfortify(fight: Fight, index: int) -> None:
    if (fighter := fight.fighters[index]).fort is not None:
        fighter.fort = None
        fight.note(Became(index, "unfortified"))


def adjust(fight: Fight, index: int, condition: Affliction, by: int) -> None:
    """It moves the lasting value and every passing one."""
    fighter = fight.fighters[index]
    before = value_of(fighter, condition)
    setattr(fighter, condition, max(0, getattr(fighter, condition) + by))
    if fighter.marks:
        fighter.marks = tuple(
            replace(mark, value=mark.value + by) if mark.kind == condition else mark
            for mark in fighter.marks
            if mark.kind != condition or mark.value + by > 0
        )
    if (after := value_of(fighter, condition)) != before:
        fight.note(Shifted(index, condition, before, after))
    rout_if_broken(fight, index)


def impose(fight: Fight, index: int, mark: Mark) -> None:
    fight.fighters[index].marks += (mark,)
    fight.note(Marked(index, mark.kind, mark.value, mark.against))
    rout_if_broken(fight, index)


def rout_if_broken(fight: Fight, index: int) -> None:
    if value_of(fight.fighters[index], "shaken") >= BREAKING_POINT:
        rout(fight, index)


def rout(fight: Fight, index: int) -> None:
    if (fighter := fight.fighters[index]).is_standing and not fighter.routed:
        fighter.routed = True
        fight.note(Became(index, "routed"))


def engage(fight: Fight, index: int, other: int) -> None:
    fight.fighters[index].engaged += (other,)
    fight.fighters[other].engaged += (index,)
    fight.note(Became(index, "engaged", other))


def part(fight: Fight, index: int, *others: int) -> None:
    """Ends its engagements with these armies."""
    for other in others:
        for one, foe in ((index, other), (other, index)):
            fight.fighters[one].engaged = tuple(it for it in fight.fighters[one].engaged if it != foe)
    _end_recklessness(fight, index, *others)


def leave(fight: Fight, index: int, how: Literal["fled", "destroyed", "withdrawn"]) -> None:
    fighter = fight.fighters[index]
    part(fight, index, *fighter.engaged)
    fighter.gone, fighter.fort, fighter.marks = how, None, ()


def _end_recklessness(fight: Fight, *indexes: int) -> None:
    for index in indexes:
        if (fighter := fight.fighters[index]).reckless and not holders(fight, fighter):
            fighter.reckless = False
