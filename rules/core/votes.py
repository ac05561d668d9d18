"""Who may vote, and how the votes stand. Each member has one vote, however many leaders they play."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.actor import Actor
from rules.core.realm import Realm
from rules.model.leaders import Leader
from rules.model.votes import Votes


class Tally(NamedTuple):
    names: Mapping[str, Sequence[str]]  # for each option that has a vote, the leaders who chose it
    undecided: Sequence[str]

    def count(self, key: str) -> int:
        return len(self.names.get(key, ()))

    @property
    def voters(self) -> int:
        return sum(map(len, self.names.values())) + len(self.undecided)

    @property
    def majority(self) -> int:
        return self.voters // 2 + 1

    def ahead(self, places: int = 1) -> list[str]:
        """The options that win one of these places outright. Those that tie for the last place are left out."""
        ranked = sorted(self.names, key=self.count, reverse=True)
        runner_up = self.count(ranked[places]) if len(ranked) > places else 0
        return [key for key in ranked if self.count(key) > runner_up]


def voters(realm: Realm, absent: Collection[Role]) -> dict[int, str]:
    """Each seat that has a vote, with its main leader's name. `absent` is an `Actor`'s or a `Table`'s."""
    found: dict[int, str] = {}
    for role, leader in sorted(_leaders(realm).items(), key=lambda held: held[1].companion):
        if leader.player is not None and role not in absent:
            found.setdefault(leader.player, leader.name)
    return found


def seat_with_vote(realm: Realm, actor: Actor) -> int | None:
    """Covering for a member who is away gives no second vote."""
    able = voters(realm, actor.absent)
    return next((seat for seat in actor.seats if seat in able), None)


def with_vote(realm: Realm, actor: Actor, votes: Votes, key: str) -> Votes:
    """The votes, with this member's in place of any that they cast before."""
    seat = seat_with_vote(realm, actor)
    if seat is None:
        raise Refusal(
            "Only a member who plays a leader, and isn't away, has a vote. "
            "The GM gives roles with `/leader assign`, and `/me away until:off` ends an absence."
        )
    if votes.get(seat) == key:
        raise Refusal("That is already your vote. Choose another option to change it.")
    return votes | {seat: key}


def tally(realm: Realm, votes: Votes, absent: Collection[Role]) -> Tally:
    """A vote counts only while its member still has one."""
    return tally_of(voters(realm, absent), {seat: [key] for seat, key in votes.items()})


def tally_of(members: Mapping[int, str], picks: Mapping[int, Sequence[str]]) -> Tally:
    """Both go by seat. Where a choice takes several options, a member's vote names several."""
    names: dict[str, list[str]] = {}
    for seat, name in members.items():
        for key in picks.get(seat, ()):
            names.setdefault(key, []).append(name)
    return Tally(names, [name for seat, name in members.items() if seat not in picks])


def _leaders(realm: Realm) -> Mapping[Role, Leader]:
    if realm.founded:
        return realm.kingdom.leaders
    return realm.campaign.draft.players if realm.campaign.draft else {}
