"""Autocomplete: what is legal now, best first, with a hint."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar, get_args

from discord import app_commands
from discord.app_commands import Choice, Command

from bot.client import Interaction
from cogs.kit.components import MENU_SIZE
from cogs.kit.viewer import Viewer, look, look_as_gm, worked_out
from rules.base.name_matching import SEPARATOR, split_list, suggests
from rules.base.refusal import Refusal
from rules.base.terms import Term
from rules.base.wording import shortened, signed
from rules.checks.totals import reckon_each
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.hex_text import hex_option
from rules.derived.known_groups import group_option, known_groups
from rules.derived.leader_roles import leader_names
from rules.derived.suggested_hexes import without_hints
from rules.model.orders import Blank, Order
from rules.orders.costs import cost_of
from rules.orders.guidance import answers
from rules.orders.legal_options import chance_text, legal_options, legal_plans, obstacle_to, skill_chance_text
from rules.orders.order import activity_of, asks_of

Callback = TypeVar("Callback")
Filled = Mapping[str, str]  # the command's other options, as far as they have been typed
Wanted = Callable[[Option], bool]
CUT = "…"
NOTHING_OPEN = "🚫 "  # starts the one suggestion of an empty list, which says why it is empty
_LONGEST = 100  # characters in a suggestion's label, and in its value
_SUGGESTIONS: "dict[object, dict[str, Suggestions]]" = {}  # by a command's callback, then by its parameter
_BLANK_OF_OPTION = {"hexes": "hex", "structure": "choice", "kind": "choice", "mode": "choice", "role": "choice"}


@dataclass(frozen=True)
class Suggestions:
    """The autocomplete of one option. `cogs.kit.suggestion_labels` also uses it to turn a label into its value."""

    # `Wanted` tells whether an option fits the typed text, so that slow hints are worked out only for those that do.
    options: Callable[[Viewer, Filled, Wanted], Iterable[Option]]
    gm: bool = False
    several: bool = False
    why_empty: Callable[[Viewer, Filled], str] = lambda viewer, filled: ""
    of_lots: bool = False  # a lot such as D4 is never taken for a hex, though a map may number its hexes so

    async def look(self, interaction: Interaction) -> Viewer:
        return await (look_as_gm if self.gm else look)(interaction)

    async def choices(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        filled = {name: str(value) for name, value in interaction.namespace if value is not None}
        try:
            viewer = await self.look(interaction)
            return await worked_out(interaction, viewer, partial(self._choices, viewer, filled, typed))
        except Refusal:
            return []

    def listed(self, viewer: Viewer, filled: Filled, wanted: Wanted, *, explain: bool) -> tuple[list[Option], str]:
        """A menu's worth of options or, to `explain` an empty list, the reason. A refusal to list them is one."""
        try:
            found = list(islice(self.options(viewer, filled, wanted), MENU_SIZE))
            return found, self.why_empty(viewer, filled) if explain and not found else ""
        except Refusal as refusal:
            return [], str(refusal) if explain else ""

    def _choices(self, viewer: Viewer, filled: Filled, typed: str) -> list[Choice[str]]:
        start, last = self._split(viewer.realm, typed)
        if len(start) >= _LONGEST:
            return []
        wanted = _fits(last.strip(), None if self.of_lots else viewer.realm.grid.read_start(last.strip()))
        found, why = self.listed(viewer, filled, wanted, explain=not typed)
        if why:
            notice = shortened(NOTHING_OPEN + why.replace("`", ""), _LONGEST)
            return [Choice(name=notice, value=notice)]
        found = [option for option in found if len(start + option.key) <= _LONGEST]
        if self.several:  # a label may be sent in place of its value, and a comma in its hint would start a new item
            found = [option._replace(hint=SEPARATOR.join(split_list(option.hint))) for option in found]
        labels = [label_of(option, start) for option in found]
        choices = []
        for option, label in zip(found, labels, strict=True):
            is_distinct = start or labels.count(label) == 1
            choices.append(Choice(name=label if is_distinct else label_with_key(option), value=start + option.key))
        return choices

    def _split(self, realm: Realm, typed: str) -> tuple[str, str]:
        """A list's finished items, and the one being typed."""
        if not self.several:
            return "", typed
        if self.of_lots:
            finished, comma, last = typed.rpartition(",")
            return f"{finished.rstrip(', ')}, " if comma else "", last
        return realm.grid.split_last(without_hints(realm, typed, self.gm))


def suggesting(
    options: Callable[[Viewer, Filled], Iterable[Option]], *, gm: bool = False, several: bool = False, lacking: str = ""
) -> Suggestions:
    """`gm` suggestions include secrets, so other members get none. `several` completes the last item of a list.

    `lacking` says why the list is empty. An option that also takes a new name has none.
    """
    return Suggestions(
        lambda viewer, filled, wanted: filter(wanted, options(viewer, filled)),
        gm=gm,
        several=several,
        why_empty=lambda viewer, filled: lacking,
    )


def autocomplete(**by_parameter: Suggestions) -> Callable[[Callback], Callback]:
    """`app_commands.autocomplete`, which also records the suggestions for `suggestions_of`."""
    if "lot" in by_parameter:
        by_parameter["lot"] = replace(by_parameter["lot"], of_lots=True)

    def attach(callback: Callback) -> Callback:
        _SUGGESTIONS.setdefault(callback, {}).update(by_parameter)
        return app_commands.autocomplete(**{name: it.choices for name, it in by_parameter.items()})(callback)

    return attach


def suggestions_of(command: Command[Any, ..., Any]) -> dict[str, Suggestions]:
    """The command's suggestions, by the name that Discord shows for each option."""
    found = _SUGGESTIONS.get(command.callback, {})
    return {it.display_name: found[it.name] for it in command.parameters if it.name in found}


def label_of(option: Option, start: str = "") -> str:
    """The text shown. `start` is a list's earlier items: a name too long to follow it becomes its key."""
    if start and len(start + option.label + SEPARATOR + CUT) > _LONGEST:
        return start + option.key
    return shortened(start + SEPARATOR.join(filter(None, (option.label, option.hint))), _LONGEST)


def label_with_key(option: Option) -> str:
    """For suggestions that would otherwise look just alike."""
    ending = SEPARATOR + option.key
    return shortened(label_of(option), _LONGEST - len(ending)) + ending


def order_from(activity: str, filled: Filled) -> Order:
    fields: dict[str, Any] = {_BLANK_OF_OPTION.get(name, name): text for name, text in filled.items()}
    return Order(activity, **{name: text for name, text in fields.items() if name in get_args(Blank)})


def legal(activity: str, blank: Blank, *, several: bool = False) -> Suggestions:
    """The legal targets of an activity, each with its cost and its chance of success."""

    def options(viewer: Viewer, filled: Filled, wanted: Wanted) -> Iterator[Option]:
        for option, plan in legal_options(viewer.realm, viewer.actor, order_from(activity, filled), blank, wanted):
            figures = cost_of(viewer.realm, plan).text, chance_text(viewer.realm, plan)
            yield option._replace(hint=" · ".join(filter(None, (option.hint, *figures))))

    return Suggestions(options, several=several, why_empty=why_none_fit(blank, partial(order_from, activity)))


def why_none_fit(blank: Blank, order_of: Callable[[Filled], Order]) -> Callable[[Viewer, Filled], str]:
    """For `Suggestions.why_empty`. It says nothing of a blank that the activity doesn't have."""

    def why(viewer: Viewer, filled: Filled) -> str:
        order = order_of(filled).filled(blank, "")
        if not order.activity:
            return "Pick the activity first."
        activity = activity_of(viewer.realm, order)
        if blank not in ("skill", "leader") and all(ask.blank != blank for ask in asks_of(activity)):
            return ""
        needless = {"skill": f"{activity.name} takes no roll here.", "leader": f"{activity.name} needs no leader."}
        return obstacle_to(viewer.realm, viewer.actor, order) or needless.get(blank, "")

    return why


def blank_values(blank: Blank, order_of: Callable[[Filled], Order]) -> Suggestions:
    """The values that can fill one blank of the order typed so far."""

    def options(viewer: Viewer, filled: Filled, wanted: Wanted) -> Iterable[Option]:
        if blank == "skill":
            return filter(wanted, _skill_options(viewer, order_of(filled)))
        return answers(viewer.realm, viewer.actor, order_of(filled), blank, wanted)

    return Suggestions(options, why_empty=why_none_fit(blank, order_of))


def legal_skills(activity: str) -> Suggestions:
    return blank_values("skill", partial(order_from, activity))


def _skill_options(viewer: Viewer, order: Order) -> Iterator[Option]:
    plan = next(legal_plans(viewer.realm, viewer.actor, order.filled("skill", "")), None)
    if plan and plan.order.skill:  # the activity asks for its skill, so each one is a plan of its own
        yield from answers(viewer.realm, viewer.actor, order, "skill")
    elif plan:
        for reckoning in reckon_each(viewer.realm, plan.check):
            hint = f"{signed(reckoning.bonus)} · {skill_chance_text(plan, reckoning)}"
            yield Option(reckoning.skill, reckoning.skill.label, hint)


def terms(kind: type[Term], *, several: bool = False) -> Suggestions:
    return suggesting(lambda viewer, filled: (Option(term, term.label) for term in kind), several=several)


def known_hexes(
    keep: Callable[[Viewer, str], bool] = lambda viewer, hex_id: True,
    *,
    gm: bool = False,
    several: bool = False,
    lacking: str = "",
) -> Suggestions:
    """Hexes of the map, the kingdom's own first."""

    def options(viewer: Viewer, filled: Filled) -> Iterator[Option]:
        realm = viewer.realm
        ordered = dict.fromkeys([*(realm.kingdom.claimed if realm.founded else ()), *realm.hexes])
        return (hex_option(realm, hex_id) for hex_id in ordered if keep(viewer, hex_id))

    return suggesting(options, gm=gm, several=several, lacking=lacking)


def _fits(typed: str, number: str | None) -> Wanted:
    """`number` is the typed text as the start of a hex's number, if it is one."""
    if number:  # the matcher ignores punctuation, which would make 4.2 the same as 42
        return lambda option: option.key.startswith(number) or option.label.startswith(typed)
    if SEPARATOR in typed:  # a suggestion that was picked, and is being edited
        return lambda option: typed.startswith(option.label + SEPARATOR) or label_of(option).startswith(typed)
    fits = suggests(typed)
    return lambda option: fits(option.label, option.hint)


all_leaders = suggesting(lambda viewer, _: (Option(*named) for named in leader_names(viewer.realm).items()))
all_groups = suggesting(lambda viewer, _: (group_option(*it) for it in known_groups(viewer.realm).items()), gm=True)
