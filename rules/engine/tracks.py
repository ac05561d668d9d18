"""Unrest, Ruin, RP, Commodities, XP and Fame. Each moves through one function, so its limits hold for every cause.

`exact` marks a correction, which no feat changes and no Fame can answer.
"""

from rules.base.dice import Why
from rules.base.terms import RUIN_ABILITY, Commodity, Ruin
from rules.book.entry import figure_at
from rules.core.cache import one_reading
from rules.core.decisions import Option, ask
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.feat_benefits import has_feat, perks
from rules.derived.settlement_figures import extra_storage
from rules.engine.once_a_turn import use_if_ready
from rules.model.decisions import Decision
from rules.model.scenes import Scene, Setback

RUIN_RECOVERY_DC = 16
ENDURING_UNREST = 6
ENVY = "envy-of-the-world"
SETBACK = "setback"


def anarchy_limit(realm: Realm) -> int:
    return realm.rules.tables.anarchy + perks(realm).anarchy


def in_anarchy(realm: Realm) -> bool:
    return realm.kingdom.unrest >= anarchy_limit(realm)


def unrest_penalty(realm: Realm) -> int:
    return figure_at(realm.rules.tables.unrest_penalty, realm.kingdom.unrest, 0)


def fame_cap(realm: Realm) -> int:
    return realm.rules.tables.fame_cap + perks(realm).fame_cap


def storage(realm: Realm, commodity: Commodity) -> int:
    return size_row(realm).storage + extra_storage(realm, commodity)


def ruin_text(realm: Realm, ruin: Ruin) -> str:
    track = realm.kingdom.ruins[ruin]
    return f"{track.points} of {track.threshold}, penalty {track.penalty}"


def change_unrest(game: Game, by: int, why: Why, *, exact: bool = False) -> None:
    if not exact and ignore_by_envy(game, "Unrest", by, why):
        return
    kingdom, before, was_anarchy = game.kingdom, game.kingdom.unrest, in_anarchy(game)
    kingdom.unrest = max(0, before + by)
    game.note_track("unrest", before, kingdom.unrest, why)
    if in_anarchy(game) and not was_anarchy:
        game.note("Anarchy", "only Quell Unrest is allowed, and every check comes out one degree worse")
    elif was_anarchy and not in_anarchy(game):
        game.note("Anarchy ends", f"Unrest is below {anarchy_limit(game)}")
    if by > 0 and not exact:
        offer_remedies(game, by, Setback(None, str(why), int(in_anarchy(game) and not was_anarchy), piece=False))


def endure_anarchy(game: Game, unrest_before: int) -> None:
    """The Endure Anarchy feat: call it after an activity's effects, to lower Unrest by 1 more if they lowered it."""
    lowered = 0 < game.kingdom.unrest < unrest_before
    if lowered and unrest_before >= ENDURING_UNREST and has_feat(game, "endure-anarchy"):
        change_unrest(game, -1, "Endure Anarchy")


def change_ruin(game: Game, ruin: Ruin, by: int, why: Why, *, exact: bool = False, piece: bool = False) -> None:
    """A `piece` is part of a larger gain, which Envy of the World could ignore only as a whole."""
    if not (exact or piece) and ignore_by_envy(game, ruin.label, by, why):
        return
    track = game.kingdom.ruins[ruin]
    before, penalty = track.points, track.penalty
    if by < 0 and not before and penalty and not exact:
        about = "lowering a Ruin that is already at 0"
        if game.flat_check(
            RUIN_RECOVERY_DC, about, passed=f"{ruin.label} eases", failed=f"{ruin.label} keeps its penalty"
        ):
            change_ruin_penalty(game, ruin, -1, why)
        return
    track.points = max(0, before + by)
    game.note_track(ruin, before, track.points, why)
    if by >= 0:  # points above a threshold that the rules have lowered wait for the next gain
        roll_ruin_over(game, ruin)
    if by > 0 and not exact:
        offer_remedies(game, by, Setback(ruin, str(why), track.penalty - penalty, piece))


def offer_remedies(game: Game, gain: int, setback: Setback) -> None:
    """Offer any ways to cancel a gain of Unrest or Ruin. `rules.checks.setbacks` lists and applies them."""
    # Earlier actions' offers for this track close, unless their gain brought anarchy or a higher Ruin penalty.
    game.campaign.decisions[:] = [
        old
        for old in game.campaign.decisions
        if not (isinstance(about := old.scene.about, Setback) and about.ruin is setback.ruin and not about.crisis)
        or old.number >= game.context.next_decision
    ]
    brings = "" if not setback.crisis else ", raising its penalty" if setback.ruin else ", bringing anarchy"
    name = setback.key.capitalize()
    prompt = f"{name} rose by {gain}{brings}: {setback.why}. Fight it, or let it stand?"
    ask(game, Decision(SETBACK, prompt, Scene(f"{name} +{gain}", about=setback), amount=gain))


def ignore_by_envy(game: Game, what: str, by: int, why: Why) -> bool:
    """Uses Envy of the World on a gain of Unrest or Ruin, if it is ready. Returns whether it did."""
    ignored = by > 0 and use_if_ready(game, ENVY)
    if ignored:
        game.note(f"{what} +{by} is ignored", f"{why}; Envy of the World")
    return ignored


def envy_options(realm: Realm) -> list[Option]:
    if not (realm.kingdom.fame and has_feat(realm, ENVY)):
        return []
    return [Option("envy", f"Ignore it (1 {realm.kingdom.renown.capitalize()})", "Envy of the World")]


def roll_ruin_over(game: Game, ruin: Ruin) -> None:
    track = game.kingdom.ruins[ruin]
    if track.points > track.threshold:
        times = (track.points - 1) // track.threshold
        before, track.points = track.points, track.points - times * track.threshold
        game.note_track(ruin, before, track.points, f"it passed its threshold of {track.threshold}")
        change_ruin_penalty(game, ruin, times, f"an item penalty on {RUIN_ABILITY[ruin].label} checks")


def change_ruin_penalty(game: Game, ruin: Ruin, by: int, why: Why) -> None:
    track = game.kingdom.ruins[ruin]
    before, track.penalty = track.penalty, max(0, track.penalty + by)
    game.note_track(f"{ruin}-penalty", before, track.penalty, why)


def change_rp(game: Game, by: int, why: Why, aside: str = "") -> None:
    kingdom, before = game.kingdom, game.kingdom.rp
    kingdom.rp = max(0, before + by)
    # RP from aid is spent first, since it can't become XP at the end of the turn.
    kingdom.turn.aid_rp = max(0, kingdom.turn.aid_rp + min(0, by))
    game.note_track("rp", before, kingdom.rp, why, aside)


def change_commodity(game: Game, commodity: Commodity, by: int, why: Why, *, exact: bool = False) -> None:
    if commodity is Commodity.LUXURIES and by > 0 and not exact and use_if_ready(game, "quality-of-life"):
        by, why = by + 1, f"{why}; 1 more for Quality of Life"
    stock = game.kingdom.commodities
    before, wanted = stock[commodity], max(0, stock[commodity] + by)
    stock[commodity] = _storable(game, commodity, wanted)
    lost = wanted - stock[commodity]
    aside = f"{lost} lost, as storage holds {stock[commodity]}" if lost else ""
    game.note_track(commodity, before, stock[commodity], why, aside)


def spill_over_storage(game: Game) -> None:
    for commodity in _overfull(game):
        change_commodity(game, commodity, 0, "storage shrank")


@one_reading
def _overfull(realm: Realm) -> list[Commodity]:
    return [kind for kind, held in realm.kingdom.commodities.items() if _storable(realm, kind, held) < held]


def _storable(realm: Realm, commodity: Commodity, amount: int) -> int:
    """The part of the amount that fits. Counting structures is slow, so it is skipped if base storage is enough."""
    return amount if amount <= size_row(realm).storage else min(amount, storage(realm, commodity))


def change_xp(game: Game, by: int, why: Why) -> None:
    before, game.kingdom.xp = game.kingdom.xp, max(0, game.kingdom.xp + by)
    game.note_track("xp", before, game.kingdom.xp, why)


def change_fame(game: Game, by: int, why: Why) -> None:
    kingdom, before, cap = game.kingdom, game.kingdom.fame, fame_cap(game)
    kingdom.fame = max(0, min(cap, before + by))
    game.note_track("fame", before, kingdom.fame, why, f"it can't pass {cap}" if before + by > cap else "")
