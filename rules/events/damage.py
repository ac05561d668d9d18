"""What events destroy: lots, structures, walls, Farmland and Work Sites."""

from collections.abc import Callable
from operator import itemgetter

from msgspec.structs import replace

from rules.base.terms import Ruin
from rules.base.wording import listed
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import adjacent_lots, block_of, borders, building_at, lots_of_block, used_blocks
from rules.derived.settlement_figures import open_retries, structure_of
from rules.derived.settlement_lookup import settlement_option
from rules.engine.apply_effects import call, condition
from rules.engine.tracks import change_ruin
from rules.events.arrival import begin_event, has_room_for_another
from rules.events.places import largest_first
from rules.events.resolution import ask_to_resolve
from rules.events.subjects import at_random
from rules.land.improvements import destroy_producer, producing_hexes, yield_of, yield_text
from rules.model.decisions import Decision
from rules.model.event_subjects import Monster
from rules.model.hexes import PRODUCERS
from rules.model.scenes import Mode, OfEntry, OfEvent, OfRuin, Scene
from rules.model.settlements import Settlement
from rules.settlements.build_options import size_text
from rules.settlements.structure_damage import destroy_wall, turn_to_rubble

# Which lots may be picked for rubble. Any other word names a structure that is spared.
BUILT, ONE_BUILT, BLOCKS = "built", "one built", "adjoining blocks"


def _nearest_settlement(realm: Realm, scene: Scene) -> Settlement | None:
    hexes = realm.grid.nearest_first([place.hex for place in largest_first(realm)], scene.hex)
    return realm.settlements[hexes[0]] if hexes else None


def _ask_for_rubble(game: Game, scene: Scene, rule: str, count: int = 1) -> None:
    if settlement := _nearest_settlement(game, scene):
        where = Scene(scene.source, hexes=(settlement.hex,), about=Mode(rule))
        _ask_again(game, Decision("rubble", "", where, amount=count), settlement)


def _ask_again(game: Game, decision: Decision, settlement: Settlement) -> None:
    more = f" {decision.amount} to go." if decision.amount > 1 else ""
    prompt = f"{decision.scene.source}. Which lot of {settlement.name} turns to rubble?{more}"
    if _rubble_options(game, decision):
        ask(game, replace(decision, prompt=prompt))
    elif not decision.taken:
        game.note(f"Nothing in {settlement.name} to destroy", decision.scene.source)


def _lot_test(settlement: Settlement, decision: Decision) -> Callable[[str], bool]:
    rule, hit = decision.scene.the(Mode).key, {block_of(lot) for lot in decision.taken}
    if rule == BUILT or (rule == ONE_BUILT and settlement.buildings and not hit):
        return lambda lot: building_at(settlement, lot) is not None
    if rule == BLOCKS and hit:
        near = {block_of(n) for block in hit for lot in lots_of_block(block) for n in adjacent_lots(settlement, lot)}
        return lambda lot: block_of(lot) in near - hit
    return lambda lot: (building := building_at(settlement, lot)) is None or building.structure != rule


def _rubble_options(realm: Realm, decision: Decision) -> list[Option]:
    """Lots in the blocks in use: the empty ones, then each structure once, the cheapest first."""
    settlement = realm.settlements.get(decision.scene.hex)
    if settlement is None:
        return []
    allowed, ranked = _lot_test(settlement, decision), []
    blocks = used_blocks(settlement) | {block_of(lot) for lot in settlement.rubble}
    for lot in (lot for block in sorted(blocks) for lot in lots_of_block(block)):
        building = building_at(settlement, lot)
        if lot in settlement.rubble or not allowed(lot):
            continue
        if building is None:
            ranked.append(_empty_lot_option(realm, settlement, lot))
        elif lot == building.lots[0]:
            structure = structure_of(realm, building.structure)
            price = structure.cost.get("rp", 0)
            hint = f"{size_text(structure)} · built for {price} RP"
            ranked.append((price, Option(lot, f"{lot}: {structure.name}", hint)))
    return [option for _, option in sorted(ranked)]


def _empty_lot_option(realm: Realm, settlement: Settlement, lot: str) -> tuple[int, Option]:
    """The option, with its rank: the RP paid for a retry on the lot, or -1 to sort before every structure."""
    for paid in open_retries(realm, settlement):
        if lot in paid.site.lots:
            hint = f"forfeits the paid {structure_of(realm, paid.structure).name}"
            return paid.paid.get("rp", 0), Option(lot, f"{lot}: empty", hint)
    return -1, Option(lot, f"{lot}: empty", "no structure is lost")


@question("rubble", _rubble_options)
def _make_rubble(game: Game, decision: Decision, lot: str) -> None:
    settlement = game.settlements[decision.scene.hex]
    building = building_at(settlement, lot)
    counts_as = len(building.lots) if building and decision.scene.the(Mode).key == ONE_BUILT else 1
    turn_to_rubble(game, settlement, lot, decision.scene.source)
    if decision.amount > counts_as:
        rest = replace(decision, amount=decision.amount - counts_as, taken=(*decision.taken, lot))
        _ask_again(game, rest, settlement)


@call("wreck-structure", "a structure of the players' choice turns to rubble")
def _wreck_structure(game: Game, scene: Scene, _: str) -> None:
    _ask_for_rubble(game, scene, BUILT)


@call(
    "wreck-lots", "the players turn {} [lot with a structure to rubble|lots to rubble, at least one with a structure]"
)
def _wreck_lots(game: Game, scene: Scene, count: str) -> None:
    _ask_for_rubble(game, scene, ONE_BUILT, int(count))


@call("wreck-lot-but", "the players turn a lot to rubble, but not a {}")
def _wreck_lot(game: Game, scene: Scene, spared: str) -> None:
    _ask_for_rubble(game, scene, spared)


@call("wreck-blocks", "Decay rises by {}, and a lot turns to rubble in each of that many adjoining blocks")
def _wreck_blocks(game: Game, scene: Scene, amount: str) -> None:
    rolled = game.roll(amount)
    change_ruin(game, Ruin.DECAY, rolled.total, rolled.after(scene.source))
    _ask_for_rubble(game, scene, BLOCKS, rolled.total)


@condition("monster-gets-in", "it can walk, swim or fly past the nearest settlement's water and walls")
def _gets_in(realm: Realm, scene: Scene, _: str) -> bool:
    settlement = _nearest_settlement(realm, scene)
    unwalled = [border for border in borders(settlement) if not border.wall] if settlement else []
    monster = scene.the(OfEvent).subject
    return monster == Monster("flies") or any(monster == Monster("swims") or not border.water for border in unwalled)


@call("wreck-wall", "one of its walls is destroyed")
def _wreck_wall(game: Game, scene: Scene, _: str) -> None:
    settlement = _nearest_settlement(game, scene)
    if settlement and (walled := [border for border in borders(settlement) if border.wall]):
        destroy_wall(game, settlement, at_random(game, walled), scene.source)


@call("wreck-site-here", "that hex's Farmland or Work Site is destroyed")
def _wreck_site_here(game: Game, scene: Scene, _: str) -> None:
    destroy_producer(game, scene.hex, scene.source)


@call("wreck-nearest-site", "the nearest Farmland or Work Site is destroyed")
def _wreck_nearest_site(game: Game, scene: Scene, _: str) -> None:
    for hex_id in game.grid.nearest_first(producing_hexes(game), scene.hex)[:1]:
        destroy_producer(game, hex_id, scene.source)


def _ask_for_site(game: Game, source: str, count: int, ruin: OfRuin | None = None) -> None:
    prompt = f"{source}. Which Farmland or Work Site is destroyed?" + (f" {count} to go." if count > 1 else "")
    ask(game, Decision("site-to-lose", prompt, Scene(source, about=ruin), amount=count))


@call("wreck-site", "a Farmland or Work Site of the players' choice is destroyed")
def _wreck_site(game: Game, scene: Scene, _: str) -> None:
    _ask_for_site(game, scene.source, 1)


@call(
    "devastate",
    "the players pick {} [Farmland or Work Site, which|Farmlands or Work Sites: each] is destroyed, and adds 1 Decay",
)
def _devastate(game: Game, scene: Scene, amount: str) -> None:
    rolled = game.roll(amount)
    _ask_for_site(game, str(rolled.after(scene.source)), rolled.total, OfRuin(Ruin.DECAY))


def _sites(realm: Realm, decision: Decision) -> list[Option]:
    """The hexes with Farmland or a Work Site, the least yield first."""
    ranked = []
    for hex_id in producing_hexes(realm):
        tile, coming = realm.hexes[hex_id], realm.turn + 1
        sites = [feature for feature in tile.features if feature.kind in PRODUCERS]
        label = f"{listed(site.kind.label for site in sites)} in {realm.place(hex_id)}"
        option = Option(hex_id, label, " · ".join(yield_text(realm, tile, site, coming) for site in sites))
        ranked.append((sum(yield_of(tile, site, coming) for site in sites), option))
    return [option for _, option in sorted(ranked, key=itemgetter(0))]


@question("site-to-lose", _sites)
def _lose_site(game: Game, decision: Decision, hex_id: str) -> None:
    scene = decision.scene
    destroy_producer(game, hex_id, scene.source)
    if ruin := scene.the(OfRuin) if scene.about else None:
        change_ruin(game, ruin.key, 1, scene.source)
    if decision.amount > 1:
        _ask_for_site(game, scene.source, decision.amount - 1, ruin)


@call("strike-settlement", "a settlement of the players' choice has a {} at once, for no XP")
def _strike(game: Game, scene: Scene, key: str) -> None:
    prompt = f"{scene.source}. Which settlement has {game.rules.events[key].with_article}?"
    ask(game, Decision("struck-settlement", prompt, Scene(scene.source, about=OfEntry(key))))


@question("struck-settlement", lambda realm, _: [settlement_option(realm, it) for it in largest_first(realm)[::-1]])
def _strike_chosen(game: Game, decision: Decision, hex_id: str) -> None:
    if has_room_for_another(game, "No other event comes"):
        event = game.rules.events[decision.scene.the(OfEntry).key]
        ask_to_resolve(game, begin_event(game, event, hex_id, owes_xp=False))
