"""Finishing a structure: at once, or over several turns, with a payment as each turn's activities end."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.book.structures import Structure, Trait
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.projects import building_of, due_projects, next_payment, open_projects, payment_limit
from rules.derived.settlement_figures import structure_of
from rules.derived.settlement_lookup import find_own_settlement, settlement_option
from rules.engine.apply_effects import call
from rules.engine.payments import spend_rp
from rules.engine.tracks import change_xp
from rules.model.orders import Order
from rules.model.scenes import Budget, Construction, Scene
from rules.model.settlements import Condition, Project, Settlement
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.lot_addresses import site_key, site_text
from rules.settlements.new_structures import erect, inaugurate
from rules.settlements.site_rules import SiteChecker
from rules.settlements.structure_damage import set_condition

CONSTRUCTION_STEP = "Construction"
_PAID_OFF = "its last RP is paid"
_ALL = Option("all", "As much as it may take")
_NONE_OPEN = "No structure is unfinished. `/settlement build` begins one."


def open_new_structure(game: Game, settlement: Settlement, structure: Structure) -> None:
    """The one-off effects and the XP of a structure that the kingdom has built or upgraded."""
    inaugurate(game, settlement, structure)
    shares = (1 + structure.cost.get("rp", 0) // 10) * (2 if Trait.EDIFICE in structure.traits else 1)
    if xp := shares * game.rules.settings.structure_xp:
        change_xp(game, xp, f"building the {structure.name}")


def begin_project(game: Game, settlement: Settlement, work: Construction, *, is_new: bool) -> None:
    structure = structure_of(game, work.key)
    project = Project(work.key, work.site, work.owed, game.turn, is_new)
    settlement.projects = [*open_projects(settlement), project]
    why = f"begun; it works once {work.owed} RP more are paid, up to {next_payment(game, project)} a turn from the next"
    if work.site.lots:
        erect(game, settlement, structure, work.site, why, work.trade, Condition.UNFINISHED)
    else:
        game.note(f"{structure.name} on {site_text(settlement, work.site)} in {settlement.name}", why)


def pay_for_projects(game: Game) -> None:
    for settlement, project in due_projects(game):
        game.section = CONSTRUCTION_STEP
        structure = structure_of(game, project.structure)
        name, others = f"{structure.name} in {settlement.name}", list(open_projects(settlement))
        others.remove(project)
        settlement.projects = others
        if not project.site.lots and (bar := SiteChecker(game, settlement).obstacle(structure, project.site)):
            game.note(f"Work on the {name} is given up", bar)
            continue
        if paid := min(next_payment(game, project), game.kingdom.rp):
            spend_rp(game, paid, f"work on the {name}")
        if paid < project.owed:
            settlement.projects.append(replace(project, owed=project.owed - paid))
            game.note(f"The {name} {structure.verb('is', 'are')} unfinished", f"{project.owed - paid} RP to go")
        else:
            _finish(game, settlement, project)


def _finish(game: Game, settlement: Settlement, project: Project) -> None:
    structure = structure_of(game, project.structure)
    if building := building_of(settlement, project):
        set_condition(game, settlement, building, Condition.WORKING, _PAID_OFF)
    else:
        erect(game, settlement, structure, project.site, _PAID_OFF)
    if project.is_new:
        open_new_structure(game, settlement, structure)


def project_text(realm: Realm, settlement: Settlement, project: Project) -> str:
    return f"{structure_of(realm, project.structure).name} on {site_text(settlement, project.site)}"


def _by_key(settlement: Settlement) -> dict[str, Project]:
    return {f"{project.structure}-{site_key(project.site)}": project for project in open_projects(settlement)}


def _settlements(realm: Realm, order: Order) -> list[Option]:
    return [settlement_option(realm, place) for place in realm.own_settlements() if open_projects(place)]


def _projects(realm: Realm, order: Order) -> Iterator[Option]:
    for settlement in [find_own_settlement(realm, order.settlement)] if order.settlement else realm.own_settlements():
        for key, project in _by_key(settlement).items():
            yield Option(key, project_text(realm, settlement, project), f"{project.owed} RP to go")


def _sums(realm: Realm, order: Order) -> list[Option]:
    return [_ALL, *(Option(str(rp), f"{rp} RP") for rp in range(payment_limit(realm) or 0))]


@procedure(
    "budget",
    Ask("settlement", "In which settlement?", _settlements, lacking=_NONE_OPEN),
    Ask("choice", "Which unfinished structure?", _projects, lacking=_NONE_OPEN),
    Ask("amount", "How many RP a turn, at most?", _sums),
)
def _plan_budget(realm: Realm, order: Order, plan: Plan) -> None:
    settlement = find_own_settlement(realm, order.settlement)
    if not (projects := _by_key(settlement)):
        raise Refusal(_NONE_OPEN)
    names = {key: project_text(realm, settlement, project) for key, project in projects.items()}
    key = order.choice if order.choice in projects else match(order.choice, names, "unfinished structure")
    sums = {option.key: option for option in _sums(realm, order)}
    typed, limit = order.amount.strip().casefold(), payment_limit(realm) or 0
    if typed not in (*sums, str(limit)):
        raise Refusal(f"The amount can't be {quoted(order.amount)}. Give a whole number from 0 to {limit}, or all.")
    plan.free, plan.target = True, names[key]
    project, budget = projects[key], int(typed) if typed in sums and typed != _ALL.key else None
    plan.aim(hexes=(settlement.hex,), about=Budget(project.structure, project.site, budget))


@call("set-budget", "the limit is set")
def _set_budget(game: Game, scene: Scene, _: str) -> None:
    settlement, budget = game.settlements[scene.hex], scene.the(Budget)
    settlement.projects = open_projects(settlement)
    for index, project in enumerate(settlement.projects):
        if (project.structure, project.site) == (budget.key, budget.site):
            settlement.projects[index] = changed = replace(project, budget=budget.rp)
            what = f"Up to {next_payment(game, changed)} RP a turn for the {project_text(game, settlement, project)}"
            game.note(what, f"{project.owed} RP to go")
