"""The words of armies, their tactics and their gear in the rule look-up."""

from rules.armies.army_orders import SECOND_ACTIVITY_PENALTY
from rules.armies.figures import BREAKING_POINT, FORTIFIED_BONUS
from rules.armies.recover_army import DEFEATED_DC, REMEDIES
from rules.armies.recruit_army import TYPE_NAMES
from rules.base.terms import Rank
from rules.base.wording import capitalised, counted, listed, signed
from rules.core.realm import Realm
from rules.embeds.markdown import fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate


def army_terms(realm: Realm) -> dict[str, list[str]]:
    rules, warfare = realm.rules, realm.rules.warfare
    slots = {count: warfare.levels.tactics.index(count) + 1 for count in warfare.levels.tactics}
    return {
        "armies": [
            "Recruit Army raises one, as a Leadership activity. It always has the kingdom's level, and each Upkeep "
            "adds its Consumption to the kingdom's. `/army show` gives its figures.",
            *(
                f"{TYPE_NAMES[kind]}: from level {basic.lowest_level}; {basic.hp} HP, a {listed(basic.strikes)} "
                f"Strike, high {basic.high_save.capitalize()}, Consumption {basic.consumption}."
                for kind, basic in warfare.basic.items()
            ),
            "A specialized army has figures of its own. The GM offers it through a group, which gives one at most.",
            "Each army has one Army activity a turn. One that takes none, and fights no battle, rests: its shaken and "
            "weary fall by 1. Rest never heals it.",
            "If Consumption is left unpaid and the kingdom takes Unrest for it, each army gains shaken 1 and weary 1. "
            f"One that reaches {BREAKING_POINT} in either disbands, which brings more Unrest and Ruin.",
        ],
        "army-conditions": [
            "Defeated: at 0 HP. It can only recover, disband, or deploy by 1 hex.",
            f"Efficient: it may take a second Army activity this turn, at {signed(SECOND_ACTIVITY_PENALTY)}. "
            "If it doesn't, its highest condition falls by 1 as the turn ends.",
            f"Fortified: +{FORTIFIED_BONUS} item to AC and Rally. It can't engage or be engaged.",
            "Lost: it can only recover, and the GM then places it.",
            f"Mired: a penalty of its value on Maneuver and Deploy Army. At {BREAKING_POINT} it is pinned.",
            "Pinned: −2 AC. It can't deploy, or take a Maneuver action.",
            f"Shaken: a penalty of its value on Morale. At {BREAKING_POINT} it is routed in battle.",
            "Weary: a penalty of its value on AC, Maneuver and its Army activities, doubled for Deploy Army.",
            "These penalties are circumstance ones, so only the worst on each figure counts.",
            f"Recover Army, at DC +{DEFEATED_DC} for a defeated army, uses these skills. {_remedies()}.",
        ],
        "tactics": [
            f"An army has {listed(f'{count} from level {level}' for count, level in slots.items())}.",
            "A new army fills its slots free. Train Army fills a slot that comes later, or replaces a tactic.",
            f"Give `/rules` the name of any: {listed((it.name for it in rules.tactics.values()), most=40)}.",
        ],
        "gear": [
            "Outfit Army buys it with Trade, or hands out the spoils that the GM grants with Warfare.",
            "Better gear replaces the old, and the RP paid for the old come off its price. "
            "`/army transfer` moves gear between two armies in one hex, with no activity.",
            *(f"{it.name}: level {it.level}, {it.rp} RP. {it.summary}" for it in rules.gear.values()),
        ],
        "fortifications": [
            "An army that garrisons takes a place in the strongest fortification of its hex that has room, or else "
            "digs a Trench. Each wall of a settlement is one fortification. Only siege armies can damage one.",
            *(
                f"{it.name}: AC {it.ac}, {it.hp} HP, room for {counted(it.armies, 'army', 'armies')}."
                for it in rules.fortifications.values()
            ),
        ],
    }


def _remedies() -> str:
    return "; ".join(
        f"{affliction.capitalize()}: "
        + listed((it.label if rank is Rank.UNTRAINED else f"{rank} {it.label}" for it, rank in skills.items()), "or")
        for affliction, skills in REMEDIES.items()
    )


def tactic_pages(realm: Realm, key: str) -> Pages:
    tactic = realm.rules.tactics[key]
    facts = {
        "Armies": f"{capitalised(listed(tactic.types))}, from level {tactic.level}",
        "Training": "It is innate" if tactic.innate else f"DC {realm.rules.warfare.levels.dc_at(tactic.level)}",
        "Copies": "Each fills a slot, and they add up" if tactic.repeatable else "",
    }
    return paginate(tactic.name, [Block("", [plain(tactic.summary), *fact_lines(facts)])], footer="Tactic")


def gear_pages(realm: Realm, key: str) -> Pages:
    gear = realm.rules.gear[key]
    price = f"{gear.rp} RP, less what was paid for the gear that it replaces"
    if not gear.slot:
        price = f"{gear.rp} RP a dose. An army holds up to {realm.rules.warfare.potions}"
    facts = {"Level": str(gear.level), "Price": price, "Needs": "Expert Magic, to buy" if gear.magical else ""}
    return paginate(gear.name, [Block("", [plain(gear.summary), *fact_lines(facts)])], footer="Army gear")
