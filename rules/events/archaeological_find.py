"""A second try at an Archaeological Find."""

from rules.base.terms import Step
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.apply_effects import call
from rules.engine.tracks import in_anarchy
from rules.events.arrival import begin_event
from rules.events.resolution import face_event
from rules.model.decisions import Decision
from rules.model.scenes import OfEvent, Scene, SecondDig
from rules.model.turn import Phase
from rules.orders.allowances import region_left

DIG = "dig"


@call("dig-again", "on a later turn it can be tried again as a Region activity, at a DC {} higher")
def _offer_another_dig(game: Game, scene: Scene, harder: str) -> None:
    prompt = f"The find in {game.place(scene.hex)} can be tried again from turn {game.turn + 1}, as a Region activity."
    site = Scene("A second dig", hexes=scene.hexes, about=SecondDig(scene.the(OfEvent).kind, game.turn))
    ask(game, Decision("dig-again", prompt, site, amount=int(harder), lasting=True))


def _dig_options(realm: Realm, decision: Decision) -> list[Option]:
    dig = decision.scene.the(SecondDig)
    if not realm.holds(decision.scene.hex) or dig.kind not in realm.rules.events:
        return []
    in_time = realm.turn > dig.after_turn and realm.kingdom.turn.phase is Phase.ACTIVITIES
    can_dig = in_time and region_left(realm) > 0 and not in_anarchy(realm)
    again = [Option(DIG, "Dig again", f"uses a Region activity, at a DC {decision.amount} higher")] if can_dig else []
    return [Option("leave", "Give it up", "for good"), *again]


@question("dig-again", _dig_options, always_ask=True)
def _dig(game: Game, decision: Decision, key: str) -> None:
    if key == DIG:
        extra, scene = game.kingdom.turn.extra, decision.scene
        extra[Step.REGION] = extra.get(Step.REGION, 0) - 1
        event = game.rules.events[scene.the(SecondDig).kind]
        running = begin_event(game, event, scene.hex, owes_xp=False, dc_plus=decision.amount)
        face_event(game, running, tags=(Step.REGION,))
    else:
        game.confirm(f"The find in {game.place(decision.scene.hex)} could never be tried again.", "Give it up")
        game.note(f"The find in {game.place(decision.scene.hex)} is given up", f"{game.actor.name} left it buried")
