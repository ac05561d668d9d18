"""Clear Hex: preparing a site, removing an improvement, or driving out danger."""

from collections.abc import Iterator
from contextlib import suppress

from rules.base.name_matching import Name, folded, match
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option, neighbours_bar
from rules.derived.ownership import neighbour_at
from rules.derived.terrain_features import feature_text
from rules.engine.apply_effects import call, condition
from rules.land.improvements import remove_improvement
from rules.land.sites_and_costs import NO_SITE, may_afford, terrain_cost
from rules.model.hexes import SAFE, Feature, FeatureKind, Hex
from rules.model.orders import Order
from rules.model.scenes import Mode, Scene
from rules.orders.order import Ask, Plan, procedure
from rules.settlements.absorbed_features import majors_except_lakes

UNCLAIMED_DC = 2
PREPARE, REMOVE, DANGER = "prepare", "remove", "danger"
_DRIVE_OUT = Option(DANGER, Name("Drive out the danger", DANGER))
_PREPARE_SITE = Option(PREPARE, Name("Prepare a settlement site", PREPARE), "removes nothing")
_BUILT = (FeatureKind.ROAD, FeatureKind.BRIDGE, FeatureKind.FORT)


def removable(tile: Hex) -> list[Feature]:
    """The features that Clear Hex can remove, the major one first."""
    return majors_except_lakes(tile) + [feature for feature in tile.features if feature.kind in _BUILT]


def _jobs(realm: Realm, hex_id: str) -> Iterator[Option]:
    """What there is to clear in a hex. The first job is the default."""
    tile = realm.hexes[hex_id]
    if tile.is_dangerous:
        yield _DRIVE_OUT
    if not (tile.prepared or tile.is_water or hex_id in realm.settlements):
        yield _PREPARE_SITE
    for key, feature in _removals(tile).items():
        name = feature_text(realm, feature)
        yield Option(key, Name(f"Remove {name}", name))


def _removals(tile: Hex) -> dict[str, Feature]:
    """The removable features, by the key of the job that removes each."""
    found: dict[str, Feature] = {}
    for index, feature in enumerate(removable(tile)):
        key = f"{REMOVE}:{feature.kind}"
        found[f"{key}{index}" if key in found else key] = feature
    return found


def _hexes(realm: Realm, order: Order) -> Iterator[Option]:
    """The explored hexes with something to clear: dangerous ones first, then the kingdom's own."""
    claimed, capital, hexes = realm.kingdom.claimed, realm.kingdom.capital, realm.hexes

    def rank(hex_id: str) -> tuple[bool, bool, int]:
        spent = hexes[hex_id].prepared or hex_id in realm.settlements
        return hex_id not in claimed, spent, realm.grid.distance(hex_id, capital or hex_id)

    dangerous = (hex_id for hex_id, tile in hexes.items() if tile.is_dangerous)
    safe = (hex_id for hex_id, tile in hexes.items() if not tile.is_dangerous and may_afford(realm, tile))
    for alike in (dangerous, safe):
        ranked = sorted(
            [hex_id for hex_id in alike if hexes[hex_id].explored and not neighbour_at(realm, hex_id)], key=rank
        )
        yield from (hex_option(realm, hex_id) for hex_id in ranked if any(_jobs(realm, hex_id)))


def _job_options(realm: Realm, order: Order) -> list[Option]:
    with suppress(Refusal):
        return list(_jobs(realm, find_hex(realm, order.hex)))
    return []


@procedure(
    "clearing",
    Ask("hex", "Which hex is to be cleared?", _hexes, lacking=NO_SITE),
    Ask("choice", "What is to be cleared?", _job_options, optional=True),
)
def _plan_clearing(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id = find_hex(realm, order.hex)
    tile, place = realm.hexes[hex_id], realm.place(hex_id)
    if bar := neighbours_bar(realm, hex_id):
        raise Refusal(bar)
    job = _read_job(realm, hex_id, order.choice)
    plan.aim(hexes=(hex_id,), about=Mode(PREPARE))
    rank = plan.activity.rank
    if job.key == DANGER:
        level = realm.kingdom.level if tile.danger_level is None else tile.danger_level
        dcs = realm.rules.tables.level_dc
        plan.skills, plan.dc = {Skill.EXPLORATION: rank}, dcs[max(0, min(level, len(dcs) - 1))]
        plan.target, plan.supposing = f"the danger in {place}", "a foe of the kingdom's level"
        plan.aim(about=Mode(DANGER, "hazards" if tile.hazards_only and not tile.monsters else "creatures"))
    else:
        plan.skills = {Skill.ENGINEERING: rank}
        plan.cost["rp"] = plan.cost.get("rp", 0) + terrain_cost(realm, tile)
        plan.target = place
    if job.key.startswith(REMOVE):
        doomed = feature_text(realm, _removals(tile)[job.key])
        plan.aim(about=Mode(REMOVE, job.key))
        plan.target = f"the {doomed} in {place}"
        plan.warnings.append(f"A success would remove the {doomed} from {place}.")
        if not order.choice:
            plan.warnings.append("That is all that is left to clear there.")
    if not realm.holds(hex_id):
        plan.dc += UNCLAIMED_DC


def _read_job(realm: Realm, hex_id: str, typed: str) -> Option:
    """A job by its key, by its mode, or by the name of the feature to remove."""
    jobs, place = list(_jobs(realm, hex_id)), realm.place(hex_id)
    wanted = folded(typed).removeprefix(REMOVE)
    if wanted == FeatureKind.LAKE and realm.hexes[hex_id].has(FeatureKind.LAKE):
        raise Refusal(f"Clear Hex can't remove the lake in {place}. Only the GM can, with `/gm hex`.")
    if not jobs:
        ready = " It is ready for `/settlement found`." if realm.hexes[hex_id].prepared else " Pick another hex."
        raise Refusal(f"There is nothing to clear in {place}.{ready}")
    for job in jobs:
        if job.key == typed or not typed or (folded(typed) == REMOVE and job.key.startswith(REMOVE)):
            return job
    try:
        return match(typed, {job: job.label for job in jobs}, "job")
    except Refusal:
        choices = listed((job.label[0].lower() + job.label[1:] for job in jobs), "or")
        raise Refusal(f"That isn't something to clear in {place}. There you can {choices}.") from None


@call("clear", "the site is prepared, the improvement removed or the danger gone")
def _clear(game: Game, scene: Scene, _: str) -> None:
    hex_id, place, tile = scene.hex, game.place(scene.hex), game.hexes[scene.hex]
    game.report.focus = [hex_id]
    job = scene.the(Mode)
    if job.key == DANGER:
        game.edit_hex(hex_id, **SAFE)
        game.note(f"{place} is safe", f"its {job.target} are gone", hexes=scene.hexes)
        return
    if doomed := _removals(tile).get(job.target):
        remove_improvement(game, hex_id, doomed, scene.source)
    if not (tile.prepared or tile.is_water or hex_id in game.settlements):
        game.edit_hex(hex_id, prepared=True)
        kept = listed(feature_text(game, feature) for feature in removable(game.hexes[hex_id]) if feature.is_major)
        why = f"it keeps its {kept}, which another Clear Hex can remove" if kept else scene.source
        game.note(f"{place} is ready for a settlement", why, hexes=scene.hexes)


@condition("creatures", "creatures were driven out")
def _drove_out_creatures(realm: Realm, scene: Scene, _: str) -> bool:
    return scene.about == Mode(DANGER, "creatures")
