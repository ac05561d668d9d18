"""Keeps a battle's fighters and the campaign's armies alike, in both directions."""

from collections.abc import Iterator

from rules.armies.changes import MAX_CONDITION, end_garrison
from rules.base.limits import MAX_FIGHTERS
from rules.battles.changes import leave, rout_if_broken, set_hp, unfortify
from rules.battles.fight import Fight
from rules.battles.muster import Waters, copy_state, fighter_for, fit_armies, profile_for, waters_of
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.armies import Army, ArmyCondition
from rules.model.battles import Battle, Fighter


def present(realm: Realm, battle: Battle) -> Iterator[tuple[Fighter, Army]]:
    """Each fighter whose army still exists and wasn't withdrawn."""
    armies = realm.campaign.forces.armies
    return ((it, armies[it.army]) for it in battle.fighters if it.gone != "withdrawn" and it.army in armies)


def write_back(game: Game, battle: Battle) -> None:
    """The battle's record has explained these changes, so they get no notes."""
    for fighter, army in list(present(game, battle)):
        if fighter.gone == "destroyed":
            del game.campaign.forces.armies[army.key]
        army.hp, army.potions = fighter.hp, fighter.potions
        army.shots_used = max(0, fighter.profile.shots - fighter.shots)
        lasting = {
            ArmyCondition.SHAKEN: fighter.shaken,
            ArmyCondition.WEARY: fighter.weary,
            ArmyCondition.MIRED: fighter.mired,
        }
        army.conditions = {
            key: min(value, MAX_CONDITION) for key, value in (army.conditions | lasting).items() if value
        }
        if fighter.fort is None:
            army.garrison = None
        if army.enemy:
            army.seen = army.fought = True
        else:
            army.tired = True


def read_armies(game: Game, fight: Fight) -> None:
    """Brings in whatever else changed the armies: the GM's edits, a new level, a lost hex or an arrival."""
    battle, waters = fight.battle, waters_of(game, fight.battle)
    for index, fighter in enumerate(battle.fighters):
        if fighter.gone in ("destroyed", "withdrawn"):
            continue
        army = game.campaign.forces.armies.get(fighter.army)
        if army is None or army.hex != battle.hex or army.enemy != fighter.enemy:
            leave(fight, index, "withdrawn")
            game.note(f"{fighter.name} is no longer in the battle")
            if army:
                army.shots_used = 0
            continue
        fighter.profile = profile_for(game, army, battle.setup, waters)
        copy_state(army, fighter)
        set_hp(fight, index, min(army.hp, fighter.profile.max_hp))
        if not army.garrison:
            unfortify(fight, index)
        rout_if_broken(fight, index)
    _bring_in_latecomers(game, fight, waters)


def _bring_in_latecomers(game: Game, fight: Fight, waters: Waters) -> None:
    battle, known = fight.battle, {fighter.army for fighter in fight.fighters}
    for army in fit_armies(game, battle.hex):
        if army.key in known or len(fight.fighters) >= MAX_FIGHTERS:
            continue
        end_garrison(game, army, "no army enters a fortification during a battle")
        fight.add(fighter := fighter_for(game, army, battle.setup, waters))
        game.note(f"{army.name} joins the battle", f"it acts last, from round {fighter.first_round}", hexes=[army.hex])
        rout_if_broken(fight, len(fight.fighters) - 1)
