"""Who has voted for what."""

from collections.abc import Collection

from rules.base.terms import Role
from rules.base.wording import listed, shortened
from rules.core.decisions import default_option, find_decision, is_put_to_vote, open_options, votes_on
from rules.core.realm import Realm
from rules.core.votes import Tally
from rules.embeds.markdown import bold, plain

_MOST_NAMED = 4
_NAME_CHARACTERS = 20


def backers(tally: Tally, key: str) -> str:
    names = (shortened(name, _NAME_CHARACTERS) for name in tally.names[key])
    return f"🗳️ {tally.count(key)}: {plain(listed(names, most=_MOST_NAMED))}"


def vote_lines(realm: Realm, number: int, sidelined: Collection[Role]) -> list[str]:
    """How the vote on an open decision stands, if it is put to one."""
    decision = find_decision(realm, number)
    if not is_put_to_vote(realm, decision):
        return []
    options, tally = open_options(realm, number), votes_on(realm, decision, sidelined)
    lines = [f"{bold(option.label)} {backers(tally, option.key)}" for option in options if tally.count(option.key)]
    if not lines:
        return ["🗳️ A player's pick is a vote. The GM's pick decides."]
    ahead = default_option(realm, decision, options, sidelined).label
    return [*lines, f"The GM's pick decides. Otherwise the turn's end takes {bold(ahead)}."]
