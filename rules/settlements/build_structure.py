"""Build Structure: reading the order, and what each degree does."""

from rules.base.name_matching import clean_name, match
from rules.base.refusal import Refusal
from rules.base.terms import Rank, SettlementType, Skill
from rules.base.wording import counted
from rules.book.structures import Structure, find_structure
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import block_of, border_text, lots_of_block
from rules.derived.overcrowding import homes_short
from rules.derived.settlement_figures import open_retries, structure_of
from rules.derived.settlement_lookup import find_own_settlement
from rules.derived.structure_figures import dc_drop
from rules.derived.terrain_features import feature_text
from rules.engine.apply_effects import call
from rules.engine.payments import cost_text
from rules.model.hexes import FeatureKind
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Construction, Scene
from rules.model.settlements import Prepaid, Settlement, Site
from rules.orders.order import Ask, Plan, procedure, typed_extra
from rules.settlements.absorbed_features import absorbable, absorption_text, structures_from
from rules.settlements.build_costs import MATERIALS, Job, Work, work_at
from rules.settlements.build_options import (
    bar_to_building,
    material_options,
    patron_of,
    site_options,
    structure_options,
    usual_job,
)
from rules.settlements.civic_activities import WHICH_SETTLEMENT
from rules.settlements.construction import begin_project, open_new_structure
from rules.settlements.grid_changes import crowding_from
from rules.settlements.growth import next_type
from rules.settlements.lot_addresses import site_text
from rules.settlements.new_structures import erect, use_up_patronage
from rules.settlements.paid_retries import retries_lost, retry_text
from rules.settlements.site_rules import SiteChecker, site_checker
from rules.settlements.structure_damage import turn_to_rubble

_MATERIAL_NAMES = {material: material.label for material in MATERIALS}
_DONE = {Work.BUILD: "built", Work.REPAIR: "repaired", Work.REBUILD: "rebuilt from its ruins"}


@procedure(
    "building",
    WHICH_SETTLEMENT,
    Ask("choice", "Which structure?", structure_options, lacking="No structure is within the kingdom's means now."),
    Ask("lot", "Where?", site_options, optional=True),
    Ask("detail", "In Lumber or in Stone?", material_options, optional=True),
    typed_extra("name"),
)
def _plan_building(realm: Realm, order: Order, plan: Plan) -> None:
    settlement = find_own_settlement(realm, order.settlement)
    structure, checker = find_structure(order.choice, realm.rules.structures), site_checker(realm, settlement.hex)
    if not structure.buildable:
        raise Refusal(f"{structure.name} can't be built. `/settlement build` suggests what can.")
    material = match(order.detail, _MATERIAL_NAMES, "material") if order.detail else None
    job = usual_job(checker, structure, order.lot, material)
    waived = job.work is Work.REBUILD and realm.rules.settlements.ruins_waive_limits
    patron = patron_of(realm, settlement, structure)
    if not (waived or patron) and (bar := bar_to_building(realm, structure)):
        raise Refusal(bar)
    trade = clean_name(order.name, "trade") if order.name and structure.names_trade else ""
    if job.prepaid:
        trade = trade or job.prepaid.trade
    plan.later_rp = 0 if patron else job.owed
    plan.aim(hexes=(settlement.hex,), about=Construction(structure.key, job.site, trade, plan.later_rp), paid=job.price)
    plan.target = f"{structure.name} in {settlement.name}"
    if job.replaces and job.site.lots and not (order.lot or job.prepaid):
        plan.warnings.append(f"It would replace the {job.replaces.name} on {site_text(settlement, job.site)}.")
    if job.replaces and job.site.lots and plan.later_rp:
        plan.warnings.append(f"The {job.replaces.name} would stop working at once, with {job.owed} RP still to pay.")
    plan.warnings += _warnings(checker, structure, job)
    if patron:
        plan.aim(paid={}, source=patron)
        plan.outcome = plan.activity.outcomes.success
        return
    plan.cost = dict(job.cost)
    plan.dc = (structure.dc or plan.dc) - dc_drop(realm, structure)
    rank = Rank.UNTRAINED if waived else structure.rank
    plan.skills = dict.fromkeys(structure.skills or (Skill.ENGINEERING,), rank)
    if job.work is Work.REPAIR:
        plan.modifiers.append(Modifier(ModifierType.ITEM, realm.rules.settlements.repair_bonus, "a repair"))


def _warnings(checker: SiteChecker, structure: Structure, job: Job) -> list[str]:
    realm, settlement, site = checker.realm, checker.settlement, job.site
    found = [
        f"The {retry_text(checker, lost)} is paid for, and could no longer be tried again: that forfeits "
        f"{cost_text(lost.paid) or 'its work'}."
        for lost in retries_lost(checker, structure, site)
    ]
    if not site.lots:
        return found
    if crowding := crowding_from(checker, structure, site):
        found.append(crowding)
    block = block_of(site.lots[0])
    if not checker.in_use and checker.shore and checker.shore.isdisjoint(lots_of_block(block)):
        found.append(f"Block {block} has no lot by the water, and a village builds in one block only.")
    if site.side:
        grid = settlement.grids[site.grid]
        if lost := "water" if site.side in grid.water else "wall" if site.side in grid.walls else "":
            found.append(f"A grid joined at {border_text(settlement, site.grid, site.side)} does away with its {lost}.")
    if checker.opens_block(site) and checker.is_at_limit and next_type(settlement) is SettlementType.CITY:
        short = homes_short(realm, settlement) + 1 - structure.lots * structure.is_residential
        for feature in absorbable(realm, settlement.hex):
            for kind in structures_from(realm, feature)[:1]:
                short += bool(kind.lots) - kind.lots * (kind.is_residential and feature.kind is not FeatureKind.RUINS)
                if kind.lots and short > 0:
                    found.append(
                        f"This makes {settlement.name} a city, and its {feature_text(realm, feature)} becomes "
                        f"{absorption_text(realm, feature)} in a sixth block. It will be Overcrowded until it has "
                        f"{counted(short, 'more Residential lot')}."
                    )
    return found


def _begin_attempt(game: Game, scene: Scene) -> tuple[Settlement, Structure, Site]:
    """The settlement, structure and site of the build. Also uses up any payment left there by an earlier failure."""
    settlement, work = game.settlements[scene.hex], scene.the(Construction)
    retries = open_retries(game, settlement)
    settlement.prepaid = [held for held in retries if (held.structure, held.site) != (work.key, work.site)]
    return settlement, structure_of(game, work.key), work.site


@call("build", "the structure is built, upgraded or repaired")
def _build(game: Game, scene: Scene, _: str) -> None:
    settlement, structure, site = _begin_attempt(game, scene)
    work, replaces = work_at(SiteChecker(game, settlement), structure, site)
    why = f"upgraded from the {replaces.name}" if replaces else _DONE[work]
    if not scene.skill:  # nothing was rolled, since a patron paid
        why += f"; {scene.source}"
    is_new = work in (Work.BUILD, Work.UPGRADE)
    if scene.the(Construction).owed:
        begin_project(game, settlement, scene.the(Construction), is_new=is_new)
        return
    erect(game, settlement, structure, site, why, scene.the(Construction).trade)
    if is_new:
        open_new_structure(game, settlement, structure)
    use_up_patronage(game, settlement, structure)


@call("hold-payment", "it isn't built, but can be tried there again through next turn without paying")
def _hold_payment(game: Game, scene: Scene, _: str) -> None:
    settlement, structure, site = _begin_attempt(game, scene)
    work = scene.the(Construction)
    settlement.prepaid.append(Prepaid(structure.key, site, scene.paid, game.turn + 1, work.trade, work.owed))
    game.note(
        f"Work on the {structure.name} isn't finished",
        f"try again on {site_text(settlement, site)} by the end of turn {game.turn + 1}, and it costs nothing more"
        + (" to begin" if work.owed else ""),
    )


@call("collapse", "the cost is lost, and its lots turn to rubble, with whatever stood there")
def _collapse(game: Game, scene: Scene, _: str) -> None:
    settlement, structure, site = _begin_attempt(game, scene)
    game.note(f"The {structure.named_with('collapses')}", f"{cost_text(scene.paid) or 'the work'} went for nothing")
    # A new grid exists only once its first structure is finished, so a collapse there leaves no rubble.
    for lot in () if site.side else site.lots:
        if lot not in settlement.rubble:
            turn_to_rubble(game, settlement, lot, "it must be demolished before anything is built there")
    if structure.key in settlement.ruined_infrastructure:
        settlement.ruined_infrastructure.remove(structure.key)
