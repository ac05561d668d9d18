"""Deploy Army."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.changes import change_hp, end_garrison, set_condition
from rules.armies.divisions import enlist_division, require_room_for_division
from rules.armies.figures import is_pinned
from rules.armies.marches import move_army, require_dry_land
from rules.armies.routes import DEPLOY_SKILLS, ENEMY_BORDER, OWN_BORDER, Route, best_route
from rules.base.name_matching import match, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Skill
from rules.base.wording import counted, signed
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies
from rules.derived.army_text import armies_text, seen_enemies_in
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option
from rules.derived.skill_uses import needed_rank
from rules.engine.apply_effects import call, condition
from rules.model.armies import Army, ArmyCondition
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import March, Scene
from rules.orders.order import Ask, Plan, procedure

DEPLOY = "deploy-army"
STEADY, FORCED = "steady-march", "forced-march"
_PACES = (Option(STEADY, "Steady march"), Option(FORCED, "Forced march", "weary +1, or +2 on a failure"))
_FORCED_BONUS = Modifier(ModifierType.CIRCUMSTANCE, 4, "forced march")
_ROAD_BONUS = Modifier(ModifierType.DEGREE, 1, "a road all the way")
_MAGIC_RANK = Rank.MASTER
_MEANS = {Skill.EXPLORATION: "overland", Skill.BOATING: "by water", Skill.MAGIC: "by magic"}
_LIMITS = {
    Skill.EXPLORATION: "Overland it goes {} explored hexes, and rough ground or unbridged water counts twice.",
    Skill.BOATING: "By water it goes {} hexes of navigable river and lake, unbroken from end to end.",
    Skill.MAGIC: "By magic it goes {} hexes.",
}
_BORDERS = {OWN_BORDER: "across the kingdom's border", ENEMY_BORDER: "across an enemy's border"}


def _destinations(realm: Realm, order: Order) -> Iterator[Option]:
    """Where enemies have been seen, then the kingdom's settlements, then the rest: each nearest first."""
    army = ordered_army(realm, order)
    if not army:
        return
    hexes, farthest = realm.hexes, 1 if army.defeated else max(map(realm.rules.warfare.ranges.of, DEPLOY_SKILLS))
    foes = [other.hex for other in all_armies(realm) if other.enemy and other.seen]
    offered = {army.hex}
    for alike in (foes, [place.hex for place in realm.own_settlements()], hexes):
        for hex_id in realm.grid.nearest_first(alike, army.hex):
            if realm.grid.distance(army.hex, hex_id) > farthest:
                break
            if hex_id not in offered and hex_id in hexes and hexes[hex_id].explored:
                offered.add(hex_id)
                yield hex_option(realm, hex_id)


def _skills(realm: Realm, order: Order) -> list[Option]:
    return [Option(skill, skill.label, means) for skill, means in _MEANS.items()]


@procedure(
    "deployment",
    ASK_ARMY,
    Ask("hex", "Where is it to go?", _destinations, lacking="No explored hex is within its range."),
    Ask("choice", "Force the march?", lambda realm, order: _PACES, optional=True),
    Ask("skill", "Go another way?", _skills, optional=True),
)
def _plan_deployment(realm: Realm, order: Order, plan: Plan) -> None:
    army = aim_at_army(realm, order, plan, if_defeated=True, weary_times=2)
    end = find_hex(realm, order.hex)
    if end == army.hex:
        raise Refusal(f"{army.name} is already in {realm.place(end)}. Pick another hex.")
    require_dry_land(realm, end)
    enlist_division(realm, plan, army, lambda other: not (other.garrison or is_pinned(other)), weary_times=2)
    require_room_for_division(realm, end, len(plan.scene.armies))
    for marching in acting_armies(realm, plan.scene):
        _hinder(realm, plan, marching, end)
    is_forced = bool(order.choice) and match(order.choice, {it.key: it.label for it in _PACES}, "march") == FORCED
    if is_forced:
        plan.modifiers.append(_FORCED_BONUS)
    routes = _routes(realm, order, army, end, is_forced=is_forced)
    skill, *others = routes
    if others:
        skill = max(routes, key=lambda it: reckon(realm, _check_on(plan, it, routes[it])).success_chance)
    route = routes[skill]
    plan.skills = {skill: _MAGIC_RANK if skill is Skill.MAGIC else plan.activity.rank}
    plan.dc += route.border_dc
    if route.by_road:
        plan.modifiers.append(_ROAD_BONUS)
    plan.aim(about=March(FORCED if is_forced else STEADY, route.hexes, skill, route.length, route.border_dc))
    plan.target = f"{plan.target} to {realm.place(end)}"


def _hinder(realm: Realm, plan: Plan, army: Army, end: str) -> None:
    if is_pinned(army):
        raise Refusal(f"{army.name} is pinned, and can't deploy. Free it with `/army recover`.")
    if army.defeated and realm.grid.distance(army.hex, end) > 1:
        raise Refusal(f"{army.name} is defeated, and can go only 1 hex from {realm.place(army.hex)}.")
    if mired := army.condition(ArmyCondition.MIRED):
        plan.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, -mired, f"mired {mired}"))


def _routes(realm: Realm, order: Order, army: Army, end: str, *, is_forced: bool) -> dict[Skill, Route]:
    """The best route of each skill that the order allows. It refuses if there is none."""
    named = match_term(order.skill, Skill) if order.skill else None
    if named and named not in DEPLOY_SKILLS:
        raise Refusal(f"Deploy Army uses Exploration, Boating or Magic, not {named.label}.")
    if is_forced and named not in (None, Skill.EXPLORATION):
        raise Refusal("Only a march overland can be forced. Use Exploration, or leave that out.")
    skills = [Skill.EXPLORATION] if is_forced else [named] if named else list(DEPLOY_SKILLS)
    if len(skills) > 1 and realm.kingdom.rank(Skill.MAGIC).steps < needed_rank(realm, _MAGIC_RANK).steps:
        skills.remove(Skill.MAGIC)
    routes = {skill: route for skill in skills if (route := best_route(realm, skill, army.hex, end))}
    if not routes:
        terms = " ".join(_LIMITS[skill].format(realm.rules.warfare.ranges.of(skill)) for skill in skills)
        raise Refusal(f"{army.name} can't reach {realm.place(end)} from {realm.place(army.hex)}. {terms}")
    return routes


def _check_on(plan: Plan, skill: Skill, route: Route) -> Check:
    check = plan.check
    modifiers = (*check.modifiers, _ROAD_BONUS) if route.by_road else check.modifiers
    return replace(check, skills=(skill,), dc=check.dc + route.border_dc, modifiers=modifiers, fortune="")


def march_lines(realm: Realm, plan: Plan) -> list[str]:
    """The route and its terms, for those who are about to roll."""
    march = plan.scene.the(March)
    lines = [f"{_march_text(march)}.", " → ".join(march.route)]
    if _ROAD_BONUS in plan.modifiers:
        lines.append("A road runs all the way, so the result is one degree better.")
    if march.key == FORCED:
        lines.append(f"A forced march: {signed(_FORCED_BONUS.value)}, but weary +1, or +2 if it fails.")
    if any(army.garrison for army in acting_armies(realm, plan.scene)):
        lines.append("Its garrison ends, whatever the roll.")
    if (battle := realm.campaign.battle) and not battle.outcome and battle.hex == march.route[-1]:
        lines.append("A battle is being fought there, which it joins on arriving.")
    elif foes := seen_enemies_in(realm, march.route[-1]):
        lines.append(f"An enemy stands there: {armies_text(foes)}.")
    return lines


def _march_text(march: March) -> str:
    """`6 hexes overland, across the kingdom's border (DC +5)`."""
    hexes = march.length if march.skill is Skill.MAGIC else len(march.route) - 1
    text = f"{counted(hexes, 'hex', 'hexes')} {_MEANS[march.skill]}"
    if march.length > hexes:
        text += f", counting as {march.length}"
    return f"{text}, {_BORDERS[march.border_dc]} (DC +{march.border_dc})" if march.border_dc else text


@call("break-camp", "the army's garrison ends")
def _break_camp(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        end_garrison(game, army, "it deploys")


@call("arrive", "the army arrives")
def _arrive(game: Game, scene: Scene, _: str) -> None:
    march = scene.the(March)
    for army in acting_armies(game, scene):
        move_army(game, army, march.route[-1], _march_text(march))


@call("lose-the-way", "the army doesn't arrive, and is lost")
def _lose_the_way(game: Game, scene: Scene, _: str) -> None:
    route = scene.the(March).route
    halfway = game.place(route[(len(route) - 1) // 2])
    for army in acting_armies(game, scene):
        why = f"{scene.source}; once it is recovered the GM places it, usually halfway: in {halfway}"
        set_condition(game, army, ArmyCondition.LOST, 1, why)


@call("stragglers", "the army loses 1 HP unless it passes a DC {} flat check")
def _lose_stragglers(game: Game, scene: Scene, dc: str) -> None:
    for army in acting_armies(game, scene):
        if army.defeated:
            continue
        kept, lost = f"{army.name} keeps its strength", f"{army.name} leaves troops behind"
        if not game.flat_check(int(dc), "stragglers", passed=kept, failed=lost):
            change_hp(game, army, -1, "stragglers")


@condition("forced-march", "the march was forced")
def _was_forced(realm: Realm, scene: Scene, _: str) -> bool:
    return scene.choice == FORCED
