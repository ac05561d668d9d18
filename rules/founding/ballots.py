"""A founding in public: its steps, and how the vote on each choice stands."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.core.realm import Realm
from rules.core.votes import Tally, tally_of
from rules.founding.choices import Blueprint, Choice

# The two steps that are no vote. Every other step has the key of its choice.
ROLES = "roles"
REVIEW = "review"
_NEED_THE_ROLES = ("npcs", "invested")


class Ballot(NamedTuple):
    choice: Choice
    tally: Tally
    recommended: list[str]
    outcome: list[str]  # what confirming takes now


def public_blueprint(realm: Realm) -> Blueprint:
    """The same for the GM and the players, since it reads only what is known of an explored hex."""
    draft = realm.campaign.draft
    if not (draft and draft.step):
        raise Refusal("No kingdom is being founded in public here. `/turn show` has what is open now.")
    if draft.hex not in realm.hexes or not realm.hexes[draft.hex].explored:
        raise Refusal(
            "A public founding needs a hex that the players have explored. "
            "The GM can reveal it with `/gm hex`, or name another with `/kingdom found`."
        )
    return Blueprint(realm, draft)


def steps_of(blueprint: Blueprint) -> list[str]:
    """A choice with only one possible answer takes no step."""
    steps = []
    for key, choice in blueprint.choices.items():
        if key in _NEED_THE_ROLES and ROLES not in steps:
            steps.append(ROLES)
        if choice.takes is None or choice.takes < len(choice.options):
            steps.append(key)
    return [*steps, REVIEW]


def current_step(blueprint: Blueprint) -> str:
    """If a change in the private menus has removed the table's step, the table goes to the first unsettled one."""
    draft, steps = blueprint.draft, steps_of(blueprint)
    if draft.step in steps:
        return draft.step
    return next((step for step in steps if step != ROLES and step not in draft.picks), REVIEW)


def ballot_on(blueprint: Blueprint, key: str, seated: Container[int]) -> Ballot:
    """Only the `seated` count. Places that the votes leave open go to the GM's pick, or else to the recommended."""
    draft, choice = blueprint.draft, blueprint.choices[key]
    offered = [option.key for option in choice.options]
    cast = {
        seat: [pick for pick in picks if pick in offered]
        for seat, picks in draft.votes.get(key, {}).items()
        if seat in seated and seat in draft.voters
    }
    tally = tally_of({seat: draft.voters[seat] for seat in cast}, cast)
    if choice.takes is None:
        margins = {option: 2 * tally.count(option) - len(cast) for option in offered}
        outcome = [it for it in offered if margins[it] > 0 or (margins[it] == 0 and it in choice.chosen)]
    else:
        outcome = list(dict.fromkeys([*tally.ahead(choice.takes), *choice.chosen]))[: choice.takes]
    unpicked = replace(draft, picks={other: picks for other, picks in draft.picks.items() if other != key})
    return Ballot(choice, tally, Blueprint(blueprint.realm, unpicked).choices[key].chosen, outcome)
