"""Draws armies up for a battle, and works out once every figure that no move changes."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from rules.armies.figures import ArmyFigures, figures_of
from rules.book.armies import BonusTarget, Statistic, Tactic
from rules.checks.stacking import StackedModifiers
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, tactics_of
from rules.derived.blocks_and_lots import borders
from rules.model.armies import TRENCH, Army, ArmyCondition, ArmyType, Strike
from rules.model.battles import Battle, Fighter, Fort, Mark, PlannedBattle, Profile, Setup, StrikeBonus, Totals, Weather
from rules.model.modifiers import Modifier, ModifierType

_WHOLE_BATTLE = 1_000_000  # as the last turn of a mark
_PC = Modifier(ModifierType.STATUS, 1, "A PC in the ranks")
_AMBUSH = Modifier(ModifierType.STATUS, 2, "Ambush")
_USES: Mapping[BonusTarget, Statistic] = {
    "initiative": "scouting",
    "guard": "maneuver",
    "disengage-dc": "maneuver",
    "rally": "morale",
    "rout": "morale",
}


class Waters(Struct, frozen=True):
    """What a settlement's water borders do for the side that defends it."""

    enemy_defends: bool = False
    bonus: int = 0  # to the AC of the defenders and their fortifications
    mired: int = 0  # of the attackers

    def bonus_for(self, army: Army) -> int:
        return self.bonus if army.enemy == self.enemy_defends else 0


def fit_armies(realm: Realm, hex_id: str) -> list[Army]:
    """The armies of both sides that would fight in the hex."""
    return [army for army in all_armies(realm) if army.hex == hex_id and army.can_fight]


def has_two_sides(armies: Iterable[Army]) -> bool:
    return len({army.enemy for army in armies}) == 2


def muster(realm: Realm, plan: PlannedBattle, armies: Iterable[Army]) -> Battle:
    """A battle before its initiative is rolled. The armies needn't be in the campaign, or in the hex."""
    battle = Battle(realm.campaign.battles_begun + 1, plan.hex, [], setup=plan.setup)
    battle.was_garrisoned = any(it.hex == plan.hex and it.garrison and not it.enemy for it in all_armies(realm))
    waters, gambit = waters_of(realm, battle), plan.gambit
    for army in armies:
        fighter = fighter_for(realm, army, plan.setup, waters)
        fighter.fort = _fort_for(realm, battle, army, waters)
        if gambit and army.enemy:
            fighter.edge = gambit.enemy_initiative if army.key in gambit.alerted else 0
        elif gambit:
            fighter.edge = gambit.our_initiative
        battle.fighters.append(fighter)
    return battle


def fighter_for(realm: Realm, army: Army, setup: Setup, waters: Waters) -> Fighter:
    """The army as it takes the field, outside any fortification."""
    fighter = Fighter(army.key, army.name, army.enemy, profile_for(realm, army, setup, waters), army.hp)
    copy_state(army, fighter)
    if waters.mired and army.enemy != waters.enemy_defends:
        fighter.marks = (Mark("mired", _WHOLE_BATTLE, 0, waters.mired),)
    return fighter


def copy_state(army: Army, fighter: Fighter) -> None:
    """Gives the fighter the army's name, supplies and lasting conditions."""
    fighter.name, fighter.potions = army.name, army.potions
    fighter.shots = max(0, fighter.profile.shots - army.shots_used)
    fighter.shaken, fighter.weary = army.condition(ArmyCondition.SHAKEN), army.condition(ArmyCondition.WEARY)
    fighter.mired, fighter.pinned = army.condition(ArmyCondition.MIRED), ArmyCondition.PINNED in army.conditions


def waters_of(realm: Realm, battle: Battle) -> Waters:
    """The kingdom defends its own settlements, and a freehold that it garrisons. The enemy defends any other."""
    if not (settlement := realm.settlements.get(battle.hex)):
        return Waters()
    outer, settings = borders(settlement), realm.rules.settings
    unbridged = sum(border.water and not border.bridge for border in outer)
    steps = 2 if unbridged >= 2 else int(any(border.water for border in outer))
    mired = settings.moat_mired if unbridged == len(outer) else 0
    return Waters(settlement.freehold and not battle.was_garrisoned, steps * settings.water_defence, mired)


def profile_for(realm: Realm, army: Army, setup: Setup, waters: Waters) -> Profile:
    figures, tactics = figures_of(realm, army, conditions=False), tactics_of(realm, army)
    granted = {key for tactic in tactics for key in tactic.grants}
    actions = realm.rules.battles.actions
    has_pc = army.key in setup.pcs
    return Profile(
        type=army.type,
        level=figures.level,
        scouting=figures.statistics["scouting"].total,
        whole=_Stacker(figures, tactics, has_pc, bloodied=False).totals(),
        bloodied=_Stacker(figures, tactics, has_pc, bloodied=True).totals(),
        max_hp=figures.max_hp.total,
        rout_threshold=figures.rout_threshold,
        shots=figures.shots,
        actions=tuple(key for key, it in actions.items() if (it.basic or key in granted) and army.type in it.types),
        knacks=tuple(knack for tactic in tactics for knack in tactic.knacks),
        weather=_weather(realm, setup, {light for tactic in tactics for light in tactic.sees_in}),
        water=waters.bonus_for(army),
        magic=setup.enemy_magic if army.enemy else setup.magic,
    )


class _Stacker(Struct, frozen=True):
    """Adds to an army's standing figures the bonuses of tactics that hold only at times."""

    figures: ArmyFigures
    tactics: list[Tactic]
    has_pc: bool
    bloodied: bool

    def totals(self) -> Totals:
        extras = {use: self._extra(use, statistic) for use, statistic in _USES.items()}
        has_ranged = "ranged" in self.figures.statistics
        # A bonus to ranged Strikes alone is to the roll, and not to the DC.
        untyped = self.figures.statistics["ranged"].added if has_ranged else ()
        return Totals(
            self._stacked("ac").total,
            self._stacked("maneuver").total,
            self._stacked("morale").total,
            self._strike("melee"),
            self._strike("ranged"),
            {use: extra for use, extra in extras.items() if extra},
            10 + StackedModifiers().plus([*untyped, *self._bonuses("ranged")]).total if has_ranged else 0,
        )

    def _bonuses(self, to: BonusTarget, against: ArmyType | None = None) -> list[Modifier]:
        """Those that the standing figures leave out."""
        return [
            Modifier(bonus.type, value, tactic.name)
            for tactic in self.tactics
            for bonus in tactic.bonuses
            if to in bonus.to
            and (bonus.bloodied or bonus.against or to in _USES)
            and (self.bloodied or not bonus.bloodied)
            and (not bonus.against or against in bonus.against)
            and (value := bonus.at(self.figures.level))
        ]

    def _stacked(self, statistic: Statistic, against: ArmyType | None = None) -> StackedModifiers:
        more = self._bonuses(statistic, against)
        if statistic == "morale" and self.has_pc:
            more.append(_PC)
        standing = self.figures.statistics[statistic]
        return standing.plus(more) if more else standing

    def _extra(self, use: BonusTarget, statistic: Statistic) -> int:
        if not (more := self._bonuses(use)):
            return 0
        usual = self._stacked(statistic)
        return usual.plus(more).total - usual.total

    def _strike(self, strike: Strike) -> StrikeBonus | None:
        if strike not in self.figures.statistics:
            return None
        usual = self._stacked(strike)
        against = {kind: total for kind in ArmyType if (total := self._stacked(strike, kind).total) != usual.total}
        return StrikeBonus(usual.total, against, usual.plus([_AMBUSH]).total - usual.total)


def _weather(realm: Realm, setup: Setup, sees_in: set[str]) -> Weather:
    features = {key: it for key, it in realm.rules.battles.features.items() if key in setup.features}
    every, felt = features.values(), [it for key, it in features.items() if key not in sees_in]
    return Weather(
        scouting=min([0, *(it.scouting for it in felt)]),
        maneuver_bonus=max([0, *(it.maneuver for it in every)]),
        maneuver_penalty=min([0, *(it.maneuver for it in every)]),
        ranged=min([0, *(it.ranged for it in every)]),
        distance=min([Weather().distance, *(it.distance for it in every)]),
        cover=max([0, *(it.cover for it in every)]),
        murk=max([0, *(it.cover for it in felt)]),
    )


def _fort_for(realm: Realm, battle: Battle, army: Army, waters: Waters) -> int | None:
    """Adds its fortification to the battle, unless it shares one that is there."""
    if not (garrison := army.garrison) or army.hex != battle.hex:
        return None
    for index, fort in enumerate(battle.forts):
        is_same = (fort.garrison.fortification, fort.garrison.site) == (garrison.fortification, garrison.site)
        if is_same and fort.enemy == army.enemy and garrison.fortification != TRENCH:
            return index
    kind = realm.rules.fortifications[garrison.fortification]
    name = f"{army.name}'s {kind.name}" if kind.key == TRENCH else kind.name
    if garrison.site and garrison.site.side:
        name = f"{garrison.site.side.label} {name}"
    battle.forts.append(Fort(name, army.enemy, garrison, kind.ac + waters.bonus_for(army), kind.hp, kind.hp))
    return len(battle.forts) - 1
