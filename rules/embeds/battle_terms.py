"""The pages of `/rules` for battles and war actions."""

from rules.base.terms import Degree
from rules.base.wording import capitalised, counted, listed, signed
from rules.battles.changes import DEFEATED_DC, SHAKEN_DC
from rules.battles.fight import ACTIONS_A_TURN, rules_of_battle
from rules.battles.figures import ATTACK_PENALTY, CONCEALMENT, COUNTER_BONUS, ROUTED_PENALTY
from rules.battles.moves import MOST_ENGAGED, UNDETECTED_DC
from rules.book.battles import BattleResult
from rules.core.realm import Realm
from rules.embeds.markdown import fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.effect_text import describe_effects
from rules.model.armies import ArmyType
from rules.model.battles import Weather

_CHECKS = {
    "": "None",
    "attack": "An attack against AC",
    "maneuver": "Maneuver against the target's Maneuver DC",
    "morale": "Morale against the target's Morale DC",
    "scouting": "Scouting against DC {dc}",
}


def war_action_pages(realm: Realm, key: str) -> Pages:
    action = rules_of_battle(realm.rules).actions[key]
    cost = counted(action.cost, "action") if action.cost else "Nothing"
    facts = {
        "Cost": "A reaction" if action.aim == "reaction" else cost,
        "Check": _CHECKS[action.check].format(dc=action.dc),
        "Armies": "" if len(action.types) == len(ArmyType) else capitalised(listed(action.types)),
        "Needs": listed((it.name for it in realm.rules.tactics.values() if key in it.grants), "or"),
    }
    return paginate(action.name, [Block("", [plain(action.summary), *fact_lines(facts)])], footer="War action")


def battle_terms(realm: Realm) -> dict[str, list[str]]:
    book, settings = realm.rules.battles, realm.rules.settings
    counters = listed(f"{kind} on {other}" for kind, other in book.counters.items())
    held = "acts freely" if settings.cornered_armies_fight else "can only Disengage or Rally"
    return {
        "battles": [
            "A battle starts as a turn ends after an Offensive Gambit, or when the GM says. Each army in the hex that "
            "is neither defeated nor lost rolls Scouting for initiative, and enemies win a tie.",
            f"In each round an army has {ACTIONS_A_TURN} actions and 1 reaction. Each attack after its first in a turn "
            f"takes another −{ATTACK_PENALTY}. The kingdom's modifiers and Fame never touch an army's checks.",
            "As a round ends, each army at or below its Rout Threshold makes a rout check: Morale against the best "
            "Morale DC among its enemies. A failure raises shaken by 1, a critical failure routs it, and a critical "
            "success spares it any more.",
            "A side loses once all its armies are routed or defeated. It is a draw if both are, if the GM calls a "
            f"halt, after {book.stall_rounds} rounds with no damage, or after {book.most_rounds} rounds.",
            "A PC in an army gives it +1 Morale. Beating the enemy's champion makes the check after the battle one "
            "degree better, and losing makes it one worse. Great magic gives a side +1 or +2 on its checks.",
        ],
        "war-actions": [
            f"Every army can take {listed(it.name for it in book.actions.values() if it.basic)}.",
            f"Tactics grant {listed((it.name for it in book.actions.values() if not it.basic), most=20)}.",
            "`/rules` explains each. The bot takes reactions for an army, and a damaged one uses a healing potion "
            "with each Maneuver action.",
            f"Counters give +{COUNTER_BONUS} on attacks: {counters}." if settings.army_counters else "",
        ],
        "battle-conditions": [
            "Near: where every army starts. Only ranged Strikes reach it.",
            f"Engaged: in melee, with {MOST_ENGAGED} enemies at most. It must Disengage before it can Retreat.",
            f"Distant: shots by it or at it take {signed(Weather().distance)}. A Retreat then leaves the field.",
            "Outflanked: −2 AC.",
            f"Concealed: attacks at it take −{CONCEALMENT}, and it has +{CONCEALMENT} Maneuver.",
            f"Undetected: a Strike at it must first pass a DC {UNDETECTED_DC} flat check.",
            f"Routed: −{ROUTED_PENALTY} Morale. It must Retreat, and while engaged it {held}. "
            "After the battle it gains shaken 1.",
            f"A shaken army that takes damage gains shaken 1, unless it passes a DC {SHAKEN_DC} flat check. A defeated "
            f"one is destroyed, unless it passes a DC {DEFEATED_DC} flat check.",
            "A fortified army gives that up by any Maneuver action or a Retreat. If its fortification falls, it "
            "gains shaken 1.",
        ],
        "battlefields": [
            *(f"{feature.name}: {feature.summary}" for feature in book.features.values()),
            f"Water: a settlement's defenders and their fortifications have +{settings.water_defence} AC with a water "
            f"border, or +{2 * settings.water_defence} with two that have no bridge. With unbridged water on every "
            f"border, attackers are mired {settings.moat_mired}.",
        ],
        "victory-and-defeat": [
            "Won or lost, each enemy that is routed or defeated gives XP, by its level less the kingdom's: "
            f"{', '.join(f'{xp} at {signed(gap)}' for gap, xp in book.xp.items())}.",
            *_result_lines(realm, "a victory", book.victory),
            *_result_lines(realm, "a defeat", book.defeat),
            "A draw has no check. Then, if every army of a side is at 0 HP, they are all destroyed. A fallen wall or "
            "fort is gone, and a fallen building needs repair. No land changes hands unless the GM says so.",
        ],
    }


def _result_lines(realm: Realm, name: str, result: BattleResult) -> list[str]:
    outcomes = ((degree, result.outcomes.at(degree)) for degree in reversed(Degree))
    return [
        f"After {name} the kingdom rolls {result.skill.label} against the Control DC.",
        *(
            f"{capitalised(degree.label)}: {describe_effects(realm, effects)}"
            for degree, effects in outcomes
            if effects
        ),
    ]
