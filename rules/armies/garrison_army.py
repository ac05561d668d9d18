from collections.abc import Iterator

from msgspec.structs import replace

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.changes import end_garrison, note_army
from rules.armies.figures import FORTIFIED_BONUS, consumption_of
from rules.armies.garrisons import Shelter, is_shut_out, open_shelters, places_in, shelter_of
from rules.base.name_matching import match, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import profile_of
from rules.derived.ownership import is_enemy_land
from rules.engine.apply_effects import call
from rules.model.armies import Army, Garrison, GarrisonPlace
from rules.model.orders import Order
from rules.model.scenes import Quarters, Scene
from rules.orders.order import Ask, Plan, procedure

ABROAD_DC, ENEMY_LAND_DC = 5, 10
_PLACES: dict[GarrisonPlace, tuple[str, Skill]] = {
    "settlement": ("Settlement", Skill.POLITICS),
    "building": ("Stronghold", Skill.DEFENSE),
    "fort": ("Fort", Skill.DEFENSE),
    "refuge": ("Refuge", Skill.DEFENSE),
    "work-site": ("Work Site", Skill.ENGINEERING),
}


def _places(realm: Realm, order: Order) -> Iterator[Option]:
    army = ordered_army(realm, order)
    yield from (Option(place, _PLACES[place][0]) for place in (places_in(realm, army.hex) if army else ()))


def _by_key(shelters: list[Shelter]) -> dict[str, Shelter]:
    """The first of each kind, since walls of one kind are all alike."""
    return {key: next(it for it in shelters if it.kind.key == key) for key in (it.kind.key for it in shelters)}


def _shelters(realm: Realm, order: Order) -> Iterator[Option]:
    army = ordered_army(realm, order)
    for key, shelter in _by_key(open_shelters(realm, army) if army else []).items():
        yield Option(key, shelter.kind.name, f"AC {shelter.kind.ac}, HP {shelter.kind.hp}")


def _place_for(realm: Realm, army: Army, order: Order) -> GarrisonPlace:
    """Left out, it is the first that takes the order's skill."""
    if not (places := places_in(realm, army.hex)):
        raise Refusal(
            f"{realm.place(army.hex)} has no settlement, Refuge, Work Site, fort or stronghold to garrison. "
            f"Deploy {army.name} to a hex that has one."
        )
    if order.choice:
        return match(order.choice, {place: _PLACES[place][0] for place in places}, "place to garrison")
    skill = match_term(order.skill, Skill) if order.skill else None
    return next((place for place in places if _PLACES[place][1] is skill), places[0])


def _shelter_for(realm: Realm, army: Army, typed: str) -> Shelter:
    shelters = _by_key(open_shelters(realm, army))
    if not typed:
        return next(iter(shelters.values()))
    return shelters[match(typed, {key: it.kind.name for key, it in shelters.items()}, "fortification with room")]


@procedure(
    "quarters",
    ASK_ARMY,
    Ask("choice", "In which place?", _places, optional=True),
    Ask("detail", "In which fortification?", _shelters, optional=True),
)
def _plan_garrison(realm: Realm, order: Order, plan: Plan) -> None:
    army = aim_at_army(realm, order, plan)
    if is_shut_out(realm, army):
        raise Refusal(f"The enemy is garrisoned in {realm.place(army.hex)}. Drive it out first, with `/army attack`.")
    place, shelter = _place_for(realm, army, order), _shelter_for(realm, army, order.detail)
    if (now := army.garrison) and not now.temporary:
        could_save = not now.supplied and profile_of(realm, army).consumption > 1
        if (now.place, now.fortification) == (place, shelter.kind.key) and not could_save:
            raise Refusal(f"{army.name} is already garrisoned there, and stays so until it is deployed.")
        plan.warnings.append(f"{army.name} is already garrisoned, and the new result would replace that.")
    name, skill = _PLACES[place]
    for other in {it for _, it in _PLACES.values()} - {skill}:
        plan.bar(other, f"a garrison in a {name} takes {skill.label}")
    if is_enemy_land(realm, army.hex):
        plan.dc += ENEMY_LAND_DC
    elif not realm.holds(army.hex) or (place == "settlement" and realm.settlements[army.hex].freehold):
        plan.dc += ABROAD_DC
    plan.aim(about=Quarters(Garrison(place, shelter.kind.key, shelter.site)))


def _fortify(game: Game, scene: Scene, *, temporary: bool) -> None:
    until = "until the next turn starts" if temporary else "until it is deployed"
    for army in acting_armies(game, scene):
        army.garrison = replace(scene.the(Quarters).garrison, temporary=temporary)
        why = f"{shelter_of(game, army.garrison).label}; +{FORTIFIED_BONUS} AC {until}"
        note_army(game, army, f"is fortified in {game.place(army.hex)}", why)


@call("garrison", "the army is fortified until it is deployed")
def _garrison(game: Game, scene: Scene, _: str) -> None:
    _fortify(game, scene, temporary=False)


@call("garrison-briefly", "the army is fortified until the next turn starts")
def _garrison_briefly(game: Game, scene: Scene, _: str) -> None:
    _fortify(game, scene, temporary=True)


@call("supply-garrison", "while it is, its Consumption is 2 lower, but at least 1")
def _supply(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        before = consumption_of(game, army).total
        army.garrison = army.garrison and replace(army.garrison, supplied=True)
        if (after := consumption_of(game, army).total) != before:
            note_army(game, army, f"Consumption {before} → {after}", scene.source)


@call("end-garrison", "the army isn't fortified")
def _end_garrison(game: Game, scene: Scene, _: str) -> None:
    for army in acting_armies(game, scene):
        end_garrison(game, army, scene.source)
