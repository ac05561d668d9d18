import pytest
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.votes import tally, with_vote
from rules.model.leaders import Leader
from tests.support.kingdoms import GM, RULER, WARDEN, a_kingdom


def test_a_member_has_one_vote_which_they_can_change():
    realm = a_kingdom(players=True).realm
    votes = with_vote(realm, RULER, with_vote(realm, RULER, {}, "north"), "south")
    assert tally(realm, votes, ()) == ({"south": ["Ruler's character"]}, ["Warden's character"])
    with pytest.raises(Refusal, match="already your vote"):
        with_vote(realm, RULER, votes, "south")


def test_neither_a_second_role_nor_covering_for_someone_gives_a_second_vote():
    game = a_kingdom(players=True)
    game.kingdom.leaders[Role.GENERAL] = Leader("A companion", 1)
    votes = with_vote(game.realm, replace(RULER, seats=(1, 2)), {}, "north")
    counted = tally(game.realm, votes, ())
    assert (counted.count("north"), counted.voters, counted.majority) == (1, 2, 2)


def test_an_absent_member_neither_votes_nor_counts():
    realm = a_kingdom(players=True).realm
    counted = tally(realm, {1: "north", 2: "south"}, [Role.WARDEN])
    assert (counted.ahead(), counted.majority) == (["north"], 1)
    for actor in (GM, replace(WARDEN, absent=(Role.WARDEN,))):
        with pytest.raises(Refusal, match="plays a leader"):
            with_vote(realm, actor, {}, "north")


def test_nothing_is_ahead_in_a_tie_or_with_no_votes():
    realm = a_kingdom(players=True).realm
    assert tally(realm, {1: "north", 2: "south"}, ()).ahead() == []
    assert tally(realm, {}, ()).ahead() == []
