"""A structure's page in the rule look-up, written from its data."""

from collections.abc import Iterable, Iterator

from rules.base.terms import Rank
from rules.base.wording import capitalised, counted, listed, signed
from rules.book.structures import OneOff, Structure, Trait
from rules.core.realm import Realm
from rules.derived.settlement_figures import island_cures, structure_of
from rules.derived.skill_uses import needed_rank
from rules.derived.structure_figures import dc_drop
from rules.embeds.markdown import fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.effect_text import describe_effects
from rules.engine.held_modifiers import modifier_text
from rules.engine.payments import cost_text
from rules.model.modifiers import Modifier, ModifierType

_FIRST = {"turn": "the first each turn", "settlement": "the first in each settlement", "kingdom": "the kingdom's first"}
_COLLECTS = {
    "creatures": "A captive of level 6 or more, and 4 or more below the kingdom, gives 1 Fame or lowers a Ruin by 1. "
    "Each one that can think adds 1 Unrest a turn",
    "items": "A donated magic item of level 6 or more lowers Unrest by 1, and taking it back raises it by 1",
}
_TRAITS = {
    Trait.RESIDENTIAL: "Each of its lots houses one block",
    Trait.EDIFICE: "Only one counts in a settlement",
}


def structure_pages(realm: Realm, key: str) -> Pages:
    structure = structure_of(realm, key)
    lines = [plain(structure.summary), *fact_lines(_building_facts(realm, structure) if structure.buildable else {})]
    sections = {
        "Placement": _placement(realm, structure),
        "When built": _when_built(realm, structure),
        "While it works": _benefits(realm, structure),
        "For characters": filter(None, [structure.for_characters]),
    }
    blocks = [Block(heading, [plain(f"{line}.") for line in found]) for heading, found in sections.items()]
    traits = [trait.label for trait in Trait if trait in structure.traits]
    return paginate(structure.name, [Block("", lines), *blocks], footer=" · ".join(["Structure", *traits]))


def structure_gist(realm: Realm, key: str) -> list[str]:
    """The structure's benefits in brief, for someone who is about to build it."""
    structure = structure_of(realm, key)
    effects = [*(f"When built: {text}" for text in _when_built(realm, structure)), *_benefits(realm, structure)]
    return [plain(structure.summary), *(plain(f"• {effect}") for effect in effects)]


def _names(realm: Realm, keys: Iterable[str]) -> str:
    return listed((structure_of(realm, key).name for key in keys), "or")


def _building_facts(realm: Realm, structure: Structure) -> dict[str, str]:
    either = f", with {structure.lumber_or_stone} Lumber or Stone" if structure.lumber_or_stone else ""
    rank = f" ({structure.rank})" if needed_rank(realm, structure.rank) is not Rank.UNTRAINED else ""
    skills = listed((skill.label for skill in structure.skills), "or") or "Engineering"
    later = [key for key, other in realm.rules.structures.items() if structure.key in other.upgrade_from]
    return {
        "Level": f"{structure.level}{', once the GM allows it' if structure.locked else ''}",
        "Size": counted(structure.lots, "lot") if structure.lots else "no lot",
        "Cost": (cost_text({str(name): amount for name, amount in structure.cost.items()}) or "0 RP") + either,
        "Check": f"{skills}{rank}, {_dc_text(realm, structure)}",
        "Upgrades from": _names(realm, structure.upgrade_from),
        "Upgrades to": _names(realm, later),
    }


def _dc_text(realm: Realm, structure: Structure) -> str:
    drop = dc_drop(realm, structure)
    if structure.dc:
        return f"DC {structure.dc - drop}"
    return f"Control DC − {drop}" if drop else "Control DC"


def _placement(realm: Realm, structure: Structure) -> list[str]:
    tolerated = f", but for a {_names(realm, structure.tolerates)}" if structure.tolerates else ""
    rules = {
        "On one border": structure.border == "wall",
        "On one water border": structure.border == "bridge",
        "One serves every grid of a settlement": structure.serves_every_grid,
        "It serves one grid": not (
            structure.lots or structure.border or structure.serves_every_grid or structure.per_water_border
        ),
        "One for each water border": structure.per_water_border,
        "Beside a water border": structure.waterside,
        f"Never in a block with a Residential structure{tolerated}": structure.shuns_homes,
        f"In a block with a {_names(realm, structure.needs_in_block)}": structure.needs_in_block,
        "Only in the capital": structure.capital_only,
        f"If the capital moves, it works as a {_names(realm, [structure.outside_capital])}": structure.outside_capital,
    }
    return [text for text, applies in rules.items() if applies]


def _when_built(realm: Realm, structure: Structure) -> Iterator[str]:
    yield from (_one_off_text(realm, one_off) for one_off in structure.when_built)
    famous, infamous = Trait.FAMOUS in structure.traits, Trait.INFAMOUS in structure.traits
    if famous and infamous:
        yield "Fame or Infamy +1"
    elif famous or infamous:
        yield "Fame +1, or Infamy −1" if famous else "Infamy +1, or Fame −1"


def _one_off_text(realm: Realm, one_off: OneOff) -> str:
    text = describe_effects(realm, one_off.effects)
    which = f"the first {one_off.while_fewer_than} in a settlement" if one_off.while_fewer_than else ""
    which = _FIRST.get(one_off.first, which)
    return capitalised(text) + (f", for {which}" if which else "")


def _consumption_text(realm: Realm, structure: Structure) -> str:
    copies = "for each copy" if structure.consumption_adds else "however many stand"
    when = "if one stands beside water" if structure.consumption_needs_water else copies
    text = f"{signed(structure.consumption)}, {when}"
    group, kinds = structure.consumption_group, realm.rules.structures.values()
    rivals = [kind.key for kind in kinds if group and kind.consumption_group == group and kind is not structure]
    return f"{text}; it doesn't add to a {_names(realm, rivals)}'s" if rivals else text


def _benefits(realm: Realm, structure: Structure) -> list[str]:
    bonus = modifier_text(realm, Modifier(ModifierType.ITEM, structure.item_bonus, to=structure.bonus_to))
    no_store = realm.rules.settlements.no_store_penalty
    benefits = {
        bonus + (" in its own settlement" if structure.bonus_only_here else ""): structure.item_bonus,
        f"{signed(structure.ruler_bonus)} item on the Ruler's Leadership activities": structure.ruler_bonus,
        **{f"{commodity.label} storage {signed(room)}": room for commodity, room in structure.storage.items()},
        f"The settlement's Consumption {_consumption_text(realm, structure)}": structure.consumption,
        "In the capital, each player's leader has one more Leadership activity a turn": structure.seat,
        "A settlement with water all round isn't cut off": ("dock" if structure.dock else structure.border)
        in island_cures(realm),
        "The kingdom can sail": structure.dock,
        f"Items for sale are {counted(no_store, 'level')} higher than with no store": structure.store and no_store,
        "It serves one trade, named when it is built": structure.names_trade,
        _COLLECTS.get(structure.collects, ""): structure.collects,
        **{text: trait in structure.traits for trait, text in _TRAITS.items()},
    }
    lines = [text for text, applies in benefits.items() if applies]
    types, key = realm.rules.settlement_types, structure.key
    if dice := [f"{row.seat_dice[key]} in a {kind}" for kind, row in types.items() if key in row.seat_dice]:
        lines.append(f"As the best seat there, it makes the settlement's Resource Dice {listed(dice)}")
    if shop := structure.shop:
        copies = f", and copies add up to {signed(shop.most)}" if shop.most > shop.levels else ""
        lines.append(f"{shop.goods.label} items for sale are {counted(shop.levels, 'level')} higher{copies}")
    return lines
