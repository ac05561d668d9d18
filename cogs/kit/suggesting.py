"""Autocomplete: what is legal now, best first, with a hint."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from bot.client import Interaction
from cogs.kit.components import MENU_SIZE
from cogs.kit.looking import Sight, look, look_as_gm
from rules.activities.allowance import leader_options
from rules.activities.guiding import answers
from rules.activities.legal import chance_text, legal_options, legal_plans
from rules.activities.order import Blank, Order
from rules.checks.reckoning import reckon_each
from rules.decisions import Option
from rules.naming import folded
from rules.refusal import Refusal
from rules.terms import Term
from rules.territory.claiming import hex_option
from rules.wording import shortened, signed

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Filled = Mapping[str, str]  # the command's other options, as far as they have been typed
Wanted = Callable[[Option], bool]
_BLANK_OF_OPTION = {"hexes": "hex", "structure": "choice", "kind": "choice", "mode": "choice", "role": "choice"}
_ORDER_FIELDS = {"skill", "leader", "hex", "settlement", "group", "event", "choice", "amount", "lot", "name", "detail"}


def suggesting(
    options: Callable[[Sight, Filled], Iterable[Option]], *, gm: bool = False, several: bool = False
) -> Autocomplete:
    """`gm` shows secrets, and so shows nothing to anyone else. `several` completes the last item of a list."""
    return suggesting_wanted(
        lambda sight, filled, wanted: filter(wanted, options(sight, filled)), gm=gm, several=several
    )


def suggesting_wanted(
    options: Callable[[Sight, Filled, Wanted], Iterable[Option]], *, gm: bool = False, several: bool = False
) -> Autocomplete:
    """For options that are dear to work out: `wanted` tells beforehand whether one fits what has been typed."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        start = f"{earlier}, " if comma else ""
        filled = {name: str(value) for name, value in interaction.namespace if value is not None}
        try:
            sight = await (look_as_gm if gm else look)(interaction)
            found = list(islice(options(sight, filled, _fits(last.strip())), MENU_SIZE))
        except Refusal:
            return []
        return [
            Choice(name=shortened(start + " · ".join(filter(None, (label, hint))), 100), value=start + key)
            for key, label, hint in found
            if len(start + key) <= 100
        ]

    return suggest


def order_from(activity: str, filled: Filled) -> Order:
    fields: dict[str, Any] = {_BLANK_OF_OPTION.get(name, name): text for name, text in filled.items()}
    return Order(activity, **{name: text for name, text in fields.items() if name in _ORDER_FIELDS})


def legal(activity: str, blank: Blank, *, several: bool = False) -> Autocomplete:
    """The legal targets of an activity, each with its chance of success."""

    def options(sight: Sight, filled: Filled, wanted: Wanted) -> Iterator[Option]:
        for option, plan in legal_options(sight.realm, sight.actor, order_from(activity, filled), blank, wanted):
            yield option._replace(hint=" · ".join(filter(None, (option.hint, chance_text(sight.realm, plan)))))

    return suggesting_wanted(options, several=several)


def legal_skills(activity: str) -> Autocomplete:
    return suggesting(lambda sight, filled: skill_options(sight, order_from(activity, filled)))


def skill_options(sight: Sight, order: Order) -> Iterator[Option]:
    plan = next(legal_plans(sight.realm, sight.actor, order.filled("skill", "")), None)
    if plan and plan.order.skill:  # the activity asks for its skill, so each one is a plan of its own
        yield from answers(sight.realm, sight.actor, order, "skill")
        return
    for reckoning in reckon_each(sight.realm, plan.check) if plan else ():
        hint = f"{signed(reckoning.bonus)} · {reckoning.success_chance:.0%}"
        yield Option(reckoning.skill, reckoning.skill.label, hint)


def terms(kind: type[Term], *, several: bool = False) -> Autocomplete:
    return suggesting(lambda sight, filled: (Option(term, term.label) for term in kind), several=several)


def known_hexes(
    keep: Callable[[Sight, str], bool] = lambda sight, hex_id: True, *, gm: bool = False, several: bool = False
) -> Autocomplete:
    """Hexes of the map, the kingdom's own first."""

    def options(sight: Sight, filled: Filled) -> Iterator[Option]:
        realm = sight.realm
        ordered = dict.fromkeys([*(realm.kingdom.claimed if realm.founded else ()), *realm.hexes])
        return (hex_option(realm, hex_id) for hex_id in ordered if keep(sight, hex_id))

    return suggesting(options, gm=gm, several=several)


def _fits(typed: str) -> Wanted:
    if typed[:1].isdigit():  # folding would make 4.2 the same as 42
        return lambda option: option.key.startswith(typed) or option.label.startswith(typed)
    wanted = folded(typed)
    return lambda option: not wanted or wanted in folded(option.label) or wanted in folded(option.hint)


player_leaders = suggesting(lambda sight, _: leader_options(sight.realm))
