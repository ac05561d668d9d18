"""A hex's major feature becoming part of its settlement: by choice at the founding, or when it grows into a city."""

from rules.base.terms import SettlementType, Who
from rules.base.wording import counted, listed
from rules.book.structures import Structure
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import adjacent_blocks, all_blocks, block_of, lots_text
from rules.derived.settlement_figures import structure_of
from rules.derived.terrain_features import feature_text
from rules.engine.apply_effects import ask_the_gm
from rules.model.decisions import Decision
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.model.scenes import Absorption, FreeStructure, Scene
from rules.model.settlements import Condition, Settlement, Site
from rules.settlements.grid_changes import crowding_from, put_up, remodelling
from rules.settlements.lot_addresses import site_text
from rules.settlements.site_choice import empty_sites, sites_for
from rules.settlements.site_rules import SiteChecker

BUILDING_FEATURES = (FeatureKind.RUINS, FeatureKind.STRUCTURE)


def majors_except_lakes(tile: Hex) -> list[Feature]:
    return [feature for feature in tile.features if feature.is_major and feature.kind is not FeatureKind.LAKE]


def absorbable(realm: Realm, hex_id: str) -> list[Feature]:
    """The features that a town in this hex would take in on becoming a city."""
    return majors_except_lakes(realm.hexes[hex_id]) if realm.rules.settlements.cities_absorb else []


def structures_from(realm: Realm, feature: Feature) -> list[Structure]:
    """The structures that the feature can turn into. If there are several, the players pick one."""
    keys = (
        (feature.detail,)
        if feature.kind in BUILDING_FEATURES
        else realm.rules.settlements.absorbed.get(feature.kind, ())
    )
    return [structure_of(realm, key) for key in keys]


def absorption_text(realm: Realm, feature: Feature) -> str:
    names = (
        listed((structure.name for structure in structures_from(realm, feature)), "or") or "building of the GM's choice"
    )
    return f"a {'ruined' if feature.kind is FeatureKind.RUINS else 'free'} {names}"


def crowding_by_taking_in(realm: Realm, settlement: Settlement, feature: Feature) -> str:
    """The warning for Ruins or a Structure that would leave a village no room for a home, or ""."""
    structure = structures_from(realm, feature)[0]
    sites = room_for(realm, settlement, structure)
    return crowding_from(SiteChecker(realm, settlement), structure, sites[0], condition_of(feature)) if sites else ""


def condition_of(feature: Feature) -> Condition:
    return Condition.RUINED if feature.kind is FeatureKind.RUINS else Condition.WORKING


def absorb(game: Game, settlement: Settlement, feature: Feature) -> None:
    """Removes the feature from the hex, and asks for its structure, which is free, earns nothing and ignores limits."""
    hex_id, name = settlement.hex, feature_text(game, feature)
    game.edit_hex(hex_id, features=tuple(other for other in game.hexes[hex_id].features if other != feature))
    game.note(f"{settlement.name} takes in the {name}", f"it becomes {absorption_text(game, feature)}", hexes=[hex_id])
    kinds = tuple(kind.key for kind in structures_from(game, feature))
    about = Absorption(kinds, condition_of(feature)) if kinds else None
    scene = Scene(f"{settlement.name} takes in the {name}", hexes=(hex_id,), about=about)
    if kinds:
        who = Who.GM if settlement.freehold else Who.PLAYERS
        ask(game, Decision("absorbed-as", f"What does the {name} become in {settlement.name}?", scene, who))
    else:
        ask_the_gm(game, "Give it a fitting building in a new block, with `/gm place`.", scene)


def room_for(realm: Realm, settlement: Settlement, structure: Structure) -> list[Site]:
    """The best site in each block that could take the structure.

    A village uses its own block. A larger settlement prefers an empty block next to those in use.
    """
    checker = SiteChecker(realm, settlement)
    if not structure.lots:
        return list(sites_for(checker, structure))[:1]
    beside = {near for block in checker.in_use for near in adjacent_blocks(settlement, block)} - checker.in_use
    sites = [] if settlement.type is SettlementType.VILLAGE else empty_sites(checker, structure, sorted(beside))
    shore = checker.shore if structure.consumption_needs_water else set()
    sites = sorted(sites, key=lambda site: (shore.isdisjoint(site.lots), not checker.adjoins(site)))
    best: dict[str, Site] = {}
    for site in sites or empty_sites(checker, structure, sorted(checker.in_use or all_blocks(settlement))):
        best.setdefault(block_of(site.lots[0]), site)
    return list(best.values())


def _kinds(realm: Realm, decision: Decision) -> list[Option]:
    keys = decision.scene.the(Absorption).kinds if decision.scene.hex in realm.settlements else ()
    kinds = (structure_of(realm, key) for key in keys)
    return [Option(kind.key, kind.name, f"{counted(kind.lots, 'lot')} · {kind.summary}") for kind in kinds]


@question("absorbed-as", _kinds)
def _choose_kind(game: Game, decision: Decision, key: str) -> None:
    settlement, structure = game.settlements[decision.scene.hex], structure_of(game, key)
    condition = decision.scene.the(Absorption).condition
    scene = Scene(decision.scene.source, hexes=decision.scene.hexes, about=FreeStructure(key, condition))
    sites, secret = room_for(game, settlement, structure), not game.hexes[settlement.hex].explored
    if not structure.lots and condition is Condition.RUINED:
        settlement.ruined_infrastructure.append(key)
        what = f"{settlement.name} has the ruins of {structure.with_article}"
        game.note(what, "Build Structure repairs it at half cost", secret=secret)
    elif not sites:
        game.note(
            f"The {structure.named_with('is', 'are')} lost", f"{settlement.name} has no room for it", secret=secret
        )
    elif not structure.lots:
        _set_down(game, scene, sites[0])
    else:
        prompt = f"Which block of {settlement.name} takes the {structure.name}?"
        ask(game, Decision("absorbed-into", prompt, scene, decision.who))
        game.report.settlement = "" if secret else settlement.hex


def _sites(realm: Realm, scene: Scene) -> dict[str, Site]:
    settlement = realm.settlements.get(scene.hex)
    sites = room_for(realm, settlement, structure_of(realm, scene.the(FreeStructure).key)) if settlement else []
    return {block_of(site.lots[0]): site for site in sites}


def _blocks(realm: Realm, decision: Decision) -> list[Option]:
    return [
        Option(block, f"Block {block}", f"on {lots_text(site.lots)}")
        for block, site in _sites(realm, decision.scene).items()
    ]


@question("absorbed-into", _blocks)
def _choose_block(game: Game, decision: Decision, block: str) -> None:
    _set_down(game, decision.scene, _sites(game, decision.scene)[block])


def _set_down(game: Game, scene: Scene, site: Site) -> None:
    settlement, structure = game.settlements[scene.hex], structure_of(game, scene.the(FreeStructure).key)
    condition = scene.the(FreeStructure).condition
    why = "in ruins, which Build Structure repairs at half cost" if condition is Condition.RUINED else "at no cost"
    with remodelling(game, settlement):
        put_up(settlement, structure, site, condition)
        what = f"{structure.name} on {site_text(settlement, site)} in {settlement.name}"
        game.note(what, why, secret=not game.hexes[settlement.hex].explored)
