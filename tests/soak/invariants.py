"""What must hold after every action, whoever took it."""

from bot.store.documents import pack, unpack
from cogs.board import board_message
from cogs.kit.result_message import result_message
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.decisions import options_of
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.engine.tracks import fame_cap, storage
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.files.campaign_validation import mistakes_in
from rules.model.turn import Phase
from tests.support.discord_limits import assert_message_within_limits
from tests.support.imports import imported

SECRET = "Xyzzy"  # only ever given to the game as a secret
EXPORT_EVERY = 20  # moves: an import rehearses the next turn, so it takes far longer than a move


def check_untouched(table):
    assert pack(table.campaign) == table.document, "A move edited the state that it started from"


def check_export(campaign):
    """The GM's copy comes back whole. A player's is taken too, and holds no secret."""
    known = campaign_for_players(campaign)
    assert SECRET.encode() not in export(Realm(known)), "A player's export holds a secret"
    for view in (campaign, known):
        try:
            _, file = as_attachment("kingdom.json", export(Realm(view), secrets=view is campaign))
            copy = imported(file).campaign
        except Refusal as refusal:
            raise AssertionError(f"Its export can't be imported: {refusal}") from refusal
        if view is known and (hidden := copy.hexes.keys() - view.hexes.keys()):
            copy = _but_for_hidden_hexes(copy, view, hidden)
        # Without the GM's decisions, a turn that was waiting only for them goes on.
        assert copy == view or len(view.decisions) < len(campaign.decisions), "Its export comes back changed"


def _but_for_hidden_hexes(copy, view, hidden):
    """A player's copy gains a blank for each hidden hex that it names, which has no walls or water for an army."""
    assert not any(copy.hexes.pop(hex_id).explored for hex_id in hidden), "An import invented explored land"
    for key, army in copy.forces.armies.items():
        if army.hex in hidden:
            army.garrison = view.forces.armies[key].garrison
    if copy.battle and copy.battle.hex in hidden:
        copy.battle = view.battle
    return copy


def check(played):
    table, realm = played.table, played.table.for_gm
    kingdom = realm.kingdom
    assert unpack(table.document) == table.campaign, "The saved document differs from the game"
    # Bounds, references, lots and grids, as an import checks them: so its export could always be brought back.
    assert not (mistakes := mistakes_in(table.campaign)), mistakes
    if not played.entry.id % EXPORT_EVERY:
        check_export(table.campaign)

    assert all(held <= storage(realm, commodity) for commodity, held in kingdom.commodities.items()), "Overfull"
    assert kingdom.fame <= fame_cap(realm), "Fame is past its cap"
    assert all(track.points <= track.threshold for track in kingdom.ruins.values()), "A Ruin is past its threshold"
    assert kingdom.turn.aid_rp <= kingdom.rp, "There is more aid than RP"
    assert kingdom.claimed.keys().isdisjoint(kingdom.lost), "A hex is both held and lost"
    assert kingdom.claimed or kingdom.deadline is not None or kingdom.destroyed, "No land, and no deadline"

    decisions = table.campaign.decisions
    assert all(decision.number < table.next_decision for decision in decisions), "A button's number may be used again"
    for decision in decisions:
        offered = [option.key for option in options_of(realm, decision)]
        assert offered, f"{decision.kind} has no answer"
        assert len(set(offered)) == len(offered), f"{decision.kind} offers one answer twice"
        if decision.who is not Who.GM:
            seen = [option.key for option in options_of(table.for_players, decision)]
            assert seen, f"The players see no answer to {decision.kind}"
            assert set(seen) <= set(offered), f"The players are offered an answer to {decision.kind} that is refused"
    waiting = any(not decision.lasting for decision in decisions)
    assert kingdom.turn.phase is not Phase.EVENTS or waiting or kingdom.destroyed, "The turn waits for nothing"

    assert_message_within_limits(result_message(played, for_gm=True))
    for public in (result_message(played), board_message(table)):
        assert SECRET not in str(assert_message_within_limits(public)), "A secret is shown to the table"
