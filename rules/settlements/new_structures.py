"""A structure going up, with the growth and the one-off effects that it brings."""

from rules.base.terms import SettlementType
from rules.base.wording import counted
from rules.book.structures import OneOff, Structure, Trait
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import border_text, used_blocks
from rules.derived.running_events import aftermath_of
from rules.derived.settlement_figures import count_working, structure_of, working_buildings
from rules.engine.apply_effects import apply_effects
from rules.engine.milestones import earn_milestone, record_deed
from rules.engine.tracks import change_fame
from rules.model.decisions import Decision
from rules.model.scenes import FreeStructure, Scene
from rules.model.settlements import Condition, Settlement, Site
from rules.settlements.absorbed_features import absorb, absorbable
from rules.settlements.build_options import patron_of, site_hints
from rules.settlements.grid_changes import put_up, remodelling
from rules.settlements.growth import TYPES, grown_type
from rules.settlements.lot_addresses import site_key, site_text
from rules.settlements.site_choice import sites_for
from rules.settlements.site_rules import SiteChecker

_RENOWN = {Trait.FAMOUS: "fame", Trait.INFAMOUS: "infamy"}


def erect(
    game: Game,
    settlement: Settlement,
    structure: Structure,
    site: Site,
    why: str,
    trade: str = "",
    condition: Condition = Condition.WORKING,
) -> None:
    """Places and reports a structure, and grows the settlement to a larger type if it now needs one."""
    before = settlement.type
    joined = border_text(settlement, site.grid, site.side) if site.lots and site.side else ""
    with remodelling(game, settlement):
        where = site_text(settlement, Site(site.lots) if joined else site)
        put_up(settlement, structure, site, condition, trade)
        if not site.lots and structure.key in settlement.ruined_infrastructure:
            settlement.ruined_infrastructure.remove(structure.key)
        game.note(f"{structure.name} on {where} in {settlement.name}", why)
        if joined:
            game.note(
                f"Grid {len(settlement.grids)} joins {settlement.name}", f"at {joined}, which is no longer a border"
            )
        settlement.type = grown_type(game, settlement)
        if settlement.type is not before:
            blocks = counted(len(used_blocks(settlement)), "block")
            game.note(f"{settlement.name} grows into a {settlement.type}", f"it now spans {blocks}")
    reward_growth(game, settlement, before)


def reward_growth(game: Game, settlement: Settlement, before: SettlementType) -> None:
    """Gives the milestone of each type gained since `before`. A new city also takes in its hex's major feature."""
    for kind in TYPES[TYPES.index(before) + 1 : TYPES.index(settlement.type) + 1]:
        if not settlement.freehold:
            earn_milestone(game, kind)
        for feature in absorbable(game, settlement.hex) if kind is SettlementType.CITY else ():
            absorb(game, settlement, feature)


def inaugurate(game: Game, settlement: Settlement, structure: Structure) -> None:
    """The one-off effects of a structure that has just been built, upgraded or given."""
    standing = [building for building in working_buildings(settlement) if building.structure == structure.key]
    if Trait.EDIFICE in structure.traits and len(standing) > 1:
        game.note(f"A second {structure.name} adds nothing", "an Edifice counts once in a settlement")
        return
    records = {
        "turn": game.kingdom.turn.built,
        "settlement": settlement.ever_built,
        "kingdom": game.kingdom.works.ever_built,
    }
    scene = Scene(f"the new {structure.name}", hexes=(settlement.hex,))
    repeated = {scope for scope, record in records.items() if structure.key in record}
    for one_off in structure.when_built:
        if one_off.first in repeated:
            scope = "this turn" if one_off.first == "turn" else f"in the {one_off.first}"
            game.note(f"Not the first {structure.name} {scope}", "only the first has that one-off effect")
        elif _is_among_the_first(game, settlement, structure, one_off):
            apply_effects(game, one_off.effects, scene)
    for scope in records.keys() & {one_off.first for one_off in structure.when_built} - repeated:
        records[scope].append(structure.key)
    if renown := {track: trait for trait, track in _RENOWN.items() if trait in structure.traits}:
        own = renown.get(game.kingdom.renown)
        change_fame(game, 1 if own else -1, f"the {structure.name} is {(own or next(iter(renown.values()))).label}")
        record_deed(game, "renowned-structure")
    if structure.seat:
        record_deed(game, "seat-of-government")
    record_deed(game, f"{structure.rank}-structure")


def use_up_patronage(game: Game, settlement: Settlement, structure: Structure) -> None:
    if patron_of(game, settlement, structure):
        game.kingdom.events.aftermath.remove(aftermath_of(game, "patronage", game.turn, settlement.hex)[0])


def give_structure(game: Game, settlement: Settlement, key: str, why: str) -> None:
    """A gift needs no level, rank or cost, and has its one-off effects. The players pick among the legal lots."""
    scene = Scene(why, hexes=(settlement.hex,), about=FreeStructure(key, Condition.WORKING))
    gift = structure_of(game, key)
    if gift_sites(game, settlement, key):
        ask(game, Decision("gift-site", f"{why}. Where in {settlement.name} should the {gift.name} go?", scene))
    else:
        game.note(f"The {gift.named_with('is', 'are')} lost", f"{why}; {settlement.name} has no lot for it")


def gift_sites(realm: Realm, settlement: Settlement, key: str) -> dict[str, Site]:
    checker = SiteChecker(realm, settlement)
    return {
        site_key(site): site for site in sites_for(checker, structure_of(realm, key)) if not checker.building_on(site)
    }


def _gift_options(realm: Realm, decision: Decision) -> list[Option]:
    settlement = realm.settlements.get(decision.scene.hex)
    if settlement is None or settlement.freehold:
        return []
    checker, structure = SiteChecker(realm, settlement), structure_of(realm, decision.scene.the(FreeStructure).key)
    sites = gift_sites(realm, settlement, structure.key)
    return [
        Option(key, site_text(settlement, site), " · ".join(site_hints(checker, structure, site)) or "an empty place")
        for key, site in sites.items()
    ]


@question("gift-site", _gift_options)
def _accept_gift(game: Game, decision: Decision, key: str) -> None:
    scene = decision.scene
    settlement, structure = game.settlements[scene.hex], structure_of(game, scene.the(FreeStructure).key)
    site = gift_sites(game, settlement, structure.key)[key]
    erect(game, settlement, structure, site, scene.source)
    inaugurate(game, settlement, structure)
    use_up_patronage(game, settlement, structure)


def _is_among_the_first(realm: Realm, settlement: Settlement, structure: Structure, one_off: OneOff) -> bool:
    limit = one_off.while_fewer_than
    return limit is None or count_working(realm, settlement, structure.key) <= limit
