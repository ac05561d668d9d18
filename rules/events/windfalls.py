"""Land and structures that events give."""

from rules.core.game import Game
from rules.engine.apply_effects import call
from rules.engine.tracks import change_unrest
from rules.events.named_effects import pay_dice
from rules.events.places import largest_first
from rules.land.improvements import add_improvement, possible_producers
from rules.model.event_subjects import PossibleSite
from rules.model.hexes import Feature
from rules.model.scenes import OfEvent, Scene
from rules.settlements.new_structures import gift_sites, give_structure
from rules.territory.join_and_lose import claim_land


@call("adopt-land", "the hex is claimed, with the settlers' Farmland or Work Site")
def _adopt_land(game: Game, scene: Scene, _: str) -> None:
    claim_land(game, scene.hex, "claimed for the settlers")
    site = scene.the(OfEvent).subject
    if isinstance(site, PossibleSite) and game.holds(scene.hex) and site.kind in possible_producers(game, scene.hex):
        add_improvement(game, scene.hex, Feature(site.kind), "the settlers' work")


@call("buy-land", "pay {} [Resource Die|Resource Dice] of RP for the critical success")
def _buy_land(game: Game, scene: Scene, dice: str) -> None:
    paid = pay_dice(game, dice, "backing the settlers")
    if paid:
        _adopt_land(game, scene, "")
    change_unrest(game, -1 if paid else 1, scene.source)


@call("give-structure", "a free {} in the settlement")
def _give_structure(game: Game, scene: Scene, key: str) -> None:
    give_structure(game, game.settlements[scene.hex], key, scene.source)


@call("give-home", "a free {} in the capital, or else in the largest settlement with room")
def _give_home(game: Game, scene: Scene, key: str) -> None:
    first = game.settlements[scene.hex]
    roomy = (place for place in (first, *largest_first(game)) if gift_sites(game, place, key))
    give_structure(game, next(roomy, first), key, scene.source)
