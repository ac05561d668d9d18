"""Reconnoiter Hex. Until it succeeds, players must not learn whether the GM has described an unexplored hex."""

from collections.abc import Iterator
from contextlib import suppress

from rules.base.refusal import Refusal
from rules.base.terms import Degree, Who
from rules.base.wording import capitalised
from rules.core.actor import Actor
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex, numbered_hex
from rules.derived.hex_text import hex_option
from rules.derived.terrain_features import feature_text, hex_hint, with_feature
from rules.engine.apply_effects import ask_the_gm, call
from rules.model.decisions import Decision
from rules.model.hexes import Feature
from rules.model.orders import Order
from rules.model.scenes import OfHex, Scene
from rules.orders.guidance import prospect
from rules.orders.legality import free_plan
from rules.orders.order import Ask, Plan, procedure
from rules.orders.perform import carry_out
from rules.territory.claim_rewards import give_feature_rewards

_STOP = Option("stop", "Not this turn")
_DONE = Option("done", "Done")
_NOTHING = Option("nothing", "Reveal nothing", "its secrets stay yours")


def _is_seen(realm: Realm, hex_id: str) -> bool:
    return hex_id in realm.hexes and realm.hexes[hex_id].explored


def _is_scouted(realm: Realm, hex_id: str) -> bool:
    return hex_id in realm.hexes and realm.hexes[hex_id].is_scouted


def _place(realm: Realm, hex_id: str) -> str:
    return realm.place(hex_id) if _is_seen(realm, hex_id) else hex_id


def _option(realm: Realm, hex_id: str) -> Option:
    return hex_option(realm, hex_id) if _is_seen(realm, hex_id) else Option(hex_id, hex_id)


def _unscouted_around(realm: Realm, hex_id: str) -> list[str]:
    return [near for near in realm.grid.neighbours(hex_id) if not _is_scouted(realm, near) and realm.grid.is_name(near)]


def _hexes(realm: Realm, order: Order) -> Iterator[Option]:
    """Those on the kingdom's border first, then those that have only been seen, then the edge of the known land."""
    offered = set()
    for hex_id in _candidates(realm):
        if hex_id not in offered:
            offered.add(hex_id)
            yield _option(realm, hex_id)


def _candidates(realm: Realm) -> Iterator[str]:
    for hex_id in realm.kingdom.claimed:
        yield from _unscouted_around(realm, hex_id)
    yield from (hex_id for hex_id, tile in realm.hexes.items() if tile.explored and not tile.reconnoitred)
    for hex_id, tile in realm.hexes.items():
        if tile.explored:
            yield from _unscouted_around(realm, hex_id)


@procedure("scouts", Ask("hex", "Where do the scouts go?", _hexes, lacking="Every hex is reconnoitred already."))
def _plan_scouting(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id = numbered_hex(realm, order.hex) or find_hex(realm, order.hex)
    if _is_scouted(realm, hex_id):
        raise Refusal(f"{realm.place(hex_id)} is reconnoitred already. Pick a hex that is unexplored, or only seen.")
    plan.aim(about=OfHex(hex_id))
    plan.target = _place(realm, hex_id)


@call("reconnoitre", "the hex is reconnoitred")
def _reconnoitre(game: Game, scene: Scene, _: str) -> None:
    hex_id = scene.the(OfHex).key
    if hex_id not in game.hexes:
        game.note(f"The scouts reconnoitre {hex_id}", "the GM will say what is there")
        return
    game.revealed_secret |= not game.hexes[hex_id].explored
    game.edit_hex(hex_id, explored=True, reconnoitred=True)
    hostile = " · hostile" if game.hexes[hex_id].is_dangerous else ""
    game.note(f"Reconnoitred {game.place(hex_id)}", hex_hint(game, hex_id) + hostile, hexes=[hex_id])
    game.report.focus = [hex_id]


def _report(game: Game, scene: Scene, depth: str) -> str:
    """Returns the GM's task. Every attempt leaves just one, whatever the hex holds, as players see that one waits."""
    hex_id = scene.the(OfHex).key
    tile = game.hexes.get(hex_id)
    game.note("The scouts report", f"the GM will tell of any danger, in {depth}")
    level = f" Its worst is level {tile.danger_level}." if tile and tile.danger_level is not None else ""
    return f"Tell the players of any encounter or hazard in {hex_id}, in {depth}.{level}"


def _ask_what_is_found(game: Game, scene: Scene, kind: str, depth: str, about_secrets: str) -> None:
    tile, task = game.hexes.get(scene.the(OfHex).key), _report(game, scene, depth)
    if tile is None:
        task += " It is reconnoitred, so describe it with `/gm explore`."
    elif tile.secret:
        task += f" {about_secrets}"
    ask(game, Decision(kind, f"{scene.source}: {task}", scene, Who.GM, lasting=True))


@call("report-danger", "any danger there is reported in outline")
def _report_danger(game: Game, scene: Scene, _: str) -> None:
    ask_the_gm(game, _report(game, scene, "outline"), scene)


@call("find-feature", "any danger there is reported in detail, and one hidden feature is found, which the GM picks")
def _find_feature(game: Game, scene: Scene, _: str) -> None:
    _ask_what_is_found(game, scene, "feature-found", "detail", "Which hidden feature do the scouts find?")


@call("offer-feature", "any danger there is reported in outline, and the GM may reveal a hidden feature")
def _offer_feature(game: Game, scene: Scene, _: str) -> None:
    _ask_what_is_found(game, scene, "feature-glimpsed", "outline", "Do the scouts find a hidden feature?")


def _hidden(realm: Realm, decision: Decision) -> dict[str, Feature]:
    hex_id = decision.scene.the(OfHex).key
    secret = realm.hexes[hex_id].secret if _is_seen(realm, hex_id) else ()
    return {f"{feature.kind}{index}": feature for index, feature in enumerate(secret)}


def _features(realm: Realm, decision: Decision) -> list[Option]:
    return [
        Option(key, capitalised(feature_text(realm, feature)), "the players learn of it")
        for key, feature in _hidden(realm, decision).items()
    ] or [_DONE]


def _features_or_none(realm: Realm, decision: Decision) -> list[Option]:
    return [_NOTHING, *_features(realm, decision)] if _hidden(realm, decision) else [_DONE]


@question("feature-found", _features, always_ask=True)
@question("feature-glimpsed", _features_or_none, always_ask=True)
def _reveal(game: Game, decision: Decision, key: str) -> None:
    if key in (_NOTHING.key, _DONE.key):
        return
    hex_id, found = decision.scene.the(OfHex).key, _hidden(game, decision)[key]
    tile = game.hexes[hex_id]
    still_hidden = tuple(feature for feature in tile.secret if feature != found)
    game.edit_hex(hex_id, secret=still_hidden, features=with_feature(tile.features, found))
    game.note(f"Found in {game.place(hex_id)}", feature_text(game, found), hexes=[hex_id])
    game.revealed_secret = True
    if game.holds(hex_id):
        give_feature_rewards(game, hex_id, known=tile.features)


@call("scout-again", "an adjacent hex can be tried at once, for its cost but no activity, and at best a success")
def _offer_second_attempt(game: Game, scene: Scene, _: str) -> None:
    ask(game, Decision("scout-again", f"Do the scouts go on from {scene.the(OfHex).key}? It takes no activity.", scene))


def _second_plan(realm: Realm, scene: Scene, hex_id: str) -> Plan:
    plan = free_plan(realm, Actor("The scouts"), Order(scene.activity, hex=hex_id))
    plan.aim(leader=scene.leader)
    plan.best_degree = Degree.SUCCESS
    return plan


def _second_hexes(realm: Realm, decision: Decision) -> list[Option]:
    options = []
    for hex_id in _unscouted_around(realm, decision.scene.the(OfHex).key):
        with suppress(Refusal):
            plan = _second_plan(realm, decision.scene, hex_id)
            options.append(Option(hex_id, plan.target, prospect(realm, plan)))
    return [_STOP, *options] if options else []


@question("scout-again", _second_hexes)
def _scout_again(game: Game, decision: Decision, key: str) -> None:
    if key != _STOP.key:
        carry_out(game, _second_plan(game, decision.scene, key))
