"""Every Commerce and Leadership activity at each of its degrees, with everything that changes spelled out."""

import pytest

from rules.base.terms import Ability, Commodity, Degree, Rank, Ruin, Skill
from rules.core.decisions import options_of
from rules.model.affairs import Group
from rules.model.settlements import Building
from tests.support.kingdoms import RULER, a_kingdom

DICE = {"d4": 3, "d6": 4, "d8": 5}  # at Size 25 the Resource Die is a d8
CS, S, F, CF = reversed(Degree)
ANY_RUIN = "Corruption / Crime / Decay / Strife"
GOODS = "Food / Lumber / Ore / Stone"


def a_busy_kingdom():
    game = a_kingdom(
        "2.2..6.6", players=True, unrest=8, rp=40, fame=1,
        scores=dict.fromkeys(Ability, 18), ranks=dict.fromkeys(Skill, Rank.TRAINED),
        commodities=dict.fromkeys(Commodity, 4),
    )  # fmt: skip
    for track in game.kingdom.ruins.values():
        track.points = 3
    game.kingdom.ruins[Ruin.DECAY].penalty = 1
    game.kingdom.progress.milestones |= dict.fromkeys(set(game.realm.rules.milestones) - {"relations"}, 0)
    game.kingdom.affairs.groups = {
        "g1": Group("Strangers", "8.8"),
        "g2": Group("Friends", relations=True),
        "g3": Group("Partners", relations=True, trade_agreement=True),
    }
    return game.settle("2.2", "Highkeep", buildings=[Building("town-hall", ("E1", "E2")), Building("bank", ("E3",))])


def figures(kingdom):
    return {
        **{name: getattr(kingdom, name) for name in ("unrest", "rp", "fame", "xp")},
        **kingdom.commodities,
        **{ruin: track.points for ruin, track in kingdom.ruins.items()},
        **{f"{ruin} penalty": track.penalty for ruin, track in kingdom.ruins.items()},
        "debt": kingdom.affairs.debt,
        "aid": kingdom.turn.aid_rp,
        "size": len(kingdom.claimed),
    }


def facts(game):
    kingdom, marks = game.kingdom, ("relations", "trade_agreement", "pledged")
    for held in kingdom.modifiers:
        span = "once" * held.once + f"[{held.first_turn or ''}..{held.last_turn or ''}]"
        yield " ".join(filter(None, (f"{held.value:+}", "+".join(held.to), span))) + (
            "" if held.type == "circumstance" else f" {held.type}"
        )
    yield from (f"lock {lock.only or 'all'} to {lock.last_turn or 'ever'}" for lock in kingdom.locks)
    yield from (f"token {token.kind} {token.value or ''}".strip() for token in kingdom.turn.tokens)
    yield from (f"later {it.track} {it.amount}" for delayed in kingdom.delayed for it in delayed.effects)
    yield from (f"{it.name} {mark}" for it in kingdom.affairs.groups.values() for mark in marks if getattr(it, mark))
    yield f"capital {kingdom.capital}"
    for decision in game.campaign.decisions:
        labels = sorted(option.label for option in options_of(game.realm, decision))
        yield "the GM is asked" if decision.who == "gm" else " / ".join(labels)


def what_changes(game, play):
    numbers, known = figures(game.kingdom), set(facts(game))
    play()
    moved = {f"{name} {now - numbers[name]:+}" for name, now in figures(game.kingdom).items() if now != numbers[name]}
    return moved | (set(facts(game)) - known)


# An order, then what each degree does, best first. The Fame that any critical success earns is left out.
OUTCOMES = {
    "collect-taxes": (
        {}, "+2 economy [..1]", "+1 economy [..1]", "+1 economy [..1]; unrest +1", f"unrest +2; {ANY_RUIN}",
    ),
    "improve-lifestyle": (
        {}, "+2 culture [..1]", "+1 culture [..1]", "+1 culture [..1]; -1 economy [..1]",
        f"-1 economy [..1]; unrest +1; {ANY_RUIN}",
    ),
    "tap-treasury": (
        {}, "debt +10", "debt +10; -1 economy [..2]", "-1 economy+loyalty [..2]",
        f"-1 economy+loyalty [..2]; unrest +1; {ANY_RUIN}",
    ),
    "trade-commodities": (
        {"choice": "ore", "amount": "3"}, "ore -3; +6 [2..2] dice", "ore -3; +3 [2..2] dice", "ore -3; +1 [2..2] dice",
        "ore -3",
    ),
    "manage-trade-agreements": (
        {}, f"rp -2; +1 [2..2] dice; {GOODS}", "rp -2; Commodities / Resource Dice", "rp -2; later rp 1",
        "rp -2; lock all to 2",
    ),
    "capital-investment": (
        {"choice": "invest"}, "rp +20", "rp +10", "rp +3", "Refuse the tainted money / Take the tainted money",
    ),
    "celebrate-holiday": (
        {}, "+2 loyalty [..2]", "rp -5; +1 loyalty [..2]", "rp -5", "-4 [2..2] dice; -1 loyalty [..2]",
    ),
    "clandestine-business": (
        {}, "rp +10; luxuries +3", "unrest +1; Luxuries / RP", "rp +5; unrest +1; corruption +1",
        "unrest +4; corruption +2; Crime / Decay / Strife",
    ),
    "craft-luxuries": ({}, "rp -5; luxuries +3", "rp -5; luxuries +1", "rp -5", f"rp -5; {ANY_RUIN}"),
    "create-a-masterpiece": ({}, "fame +2; later fame 1; rp +10", "fame +1", "", "fame -1"),
    "creative-solution": (
        {}, "token creative-solution", "token creative-solution; rp -3", "rp -8", "rp -8; -1 culture [..2]",
    ),
    "establish-trade-agreement": (
        {}, "Friends trade_agreement; rp +10", "Friends trade_agreement", "Pay 10 RP / Walk away",
        "unrest +1; -1 economy [..2]",
    ),
    "focused-attention": (
        {"choice": "warden", "skill": "arts"}, "+2 leader:warden arts once[..1]", "+2 leader:warden arts once[..1]",
        "", "",
    ),
    "infiltration": ({"choice": "kingdom"}, "Lower Unrest / Lower a Ruin", "unrest -1", "", "-2 [..2]"),
    "infiltration abroad": ({"group": "Strangers"}, "the GM is asked", "the GM is asked", "", "-2 [..2]"),
    "pledge-of-fealty": (
        {"group": "Strangers"}, "Strangers pledged; the GM is asked; size +1; xp +10",
        "Strangers pledged; the GM is asked; rp -5", "unrest +1; lock g1 to 1",
        f"unrest +2; {ANY_RUIN}; lock g1 to ever",
    ),
    "provide-care": ({}, f"unrest -1; {ANY_RUIN}", "unrest -1", "", "Raise a Ruin / Unrest +1"),
    "purchase-commodities": (
        {"choice": "ore"}, "rp -4; ore +4; Food / Lumber / Stone", "rp -4; ore +2", "rp -4; ore +1", "rp -4",
    ),
    "purchase-commodities luxuries": (
        {"choice": "luxuries"}, f"rp -8; luxuries +4; {GOODS}", "rp -8; luxuries +2", "rp -8; luxuries +1", "rp -8",
    ),
    "quell-unrest": ({}, "unrest -4", "unrest -1", "", "Raise two Ruins / Unrest +1d4"),
    "relocate-capital": (
        {}, "capital 2.2; lock all to 4", "capital 2.2; lock all to 4; unrest +1",
        f"capital 2.2; lock all to 4; unrest +1; {ANY_RUIN}",
        f"lock all to 4; unrest +3; corruption +1; crime +1; decay +1; strife +1; {ANY_RUIN}",
    ),
    "repair-reputation": (
        {"choice": "decay"}, "decay -2; decay penalty -1", "decay -1", "lock decay to 2", "unrest +3; lock all to 4",
    ),
    "request-foreign-aid": (
        {"group": "Friends"}, "token aid 4; rp +10; aid +10", "+2 on one check / RP", "later rp 1d4", "unrest +3",
    ),
    "rest-and-relax": (
        {}, "unrest -1; +2 leader:ruler leadership once[..]", "unrest -1", "", "-2 leader:ruler leadership once[..]",
    ),
    "send-diplomatic-envoy": (
        {}, "Strangers relations; xp +60; +2 group:g1 [..1]", "Strangers relations; xp +60",
        "+2 group:g1 send-diplomatic-envoy [2..2]", "lock g1 to 4; Pay for the insult / Raise a Ruin / Unrest +1d4",
    ),
    "supernatural-solution": (
        {}, "token supernatural-solution", "token supernatural-solution; rp -3", "rp -8", "rp -8; lock all to 3",
    ),
}  # fmt: skip


def attempt(game, case, degree):
    return game.do_at(degree, case.split()[0], RULER, dice=DICE, **OUTCOMES[case][0])


@pytest.mark.parametrize("degree", Degree, ids=lambda degree: degree.label)
@pytest.mark.parametrize("case", OUTCOMES)
def test_each_degree_does_what_the_rules_say_and_nothing_else(case, degree):
    game = a_busy_kingdom()
    expected = set(filter(None, OUTCOMES[case][1 + CS - degree].split("; ")))
    if degree is CS and "fame +2" not in expected:
        expected.add("fame +1")

    assert what_changes(game, lambda: attempt(game, case, degree)) == expected


@pytest.mark.parametrize(
    ("case", "degree", "answers", "expected"),
    [
        ("manage-trade-agreements", S, ["Resource Dice"], "+1 [2..2] dice"),
        ("manage-trade-agreements", S, ["Commodities", "Ore"], "later ore 1"),
        ("capital-investment", CF, ["Refuse"], "crime +1"),
        ("capital-investment", CF, ["Take"], "rp +5; crime +5"),
        ("clandestine-business", S, ["RP"], "rp +10"),
        ("clandestine-business", S, ["Luxuries"], "luxuries +3"),
        ("establish-trade-agreement", F, ["Pay"], "rp -10; Friends trade_agreement"),
        ("establish-trade-agreement", F, ["Walk"], ""),
        ("infiltration", CS, ["Unrest"], "unrest -3"),
        ("infiltration", CS, ["Ruin", "Crime"], "crime -1"),
        ("provide-care", CF, ["Unrest"], "unrest +1"),
        ("provide-care", CF, ["Ruin", "Strife"], "strife +1"),
        ("purchase-commodities", CS, ["Stone"], "stone +2"),
        ("quell-unrest", CF, ["Unrest"], "unrest +3"),
        ("quell-unrest", CF, ["Ruins", "Crime"], "crime +1; Corruption / Decay / Strife"),
        ("relocate-capital", F, ["Crime", "Decay"], "crime +1; decay +1"),
        ("relocate-capital", CF, ["Crime"], "crime +2"),
        ("request-foreign-aid", S, ["RP"], "rp +5; aid +5"),
        ("request-foreign-aid", S, ["+2"], "token aid 2"),
        ("send-diplomatic-envoy", CF, ["Pay"], "rp -10"),
        ("send-diplomatic-envoy", CF, ["Unrest"], "unrest +3"),
        ("send-diplomatic-envoy", CF, ["Ruin", "Decay"], "decay +1"),
    ],
)
def test_each_answer_to_a_degrees_choice_does_what_it_says(case, degree, answers, expected):
    game = a_busy_kingdom()
    attempt(game, case, degree)

    changed = what_changes(game, lambda: [game.answer(label, RULER, **DICE) for label in answers])

    assert changed == set(filter(None, expected.split("; ")))
