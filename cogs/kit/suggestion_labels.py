"""Turning an autocomplete suggestion's label back into its value.

Discord's client puts the label in the box, and sends it in place of the value after a paste, an edit or a change of
channel. A label with no hint is a plain name, which the name matcher reads. A label with hints is looked up among the
option's suggestions before the command sees it, so nothing has to be remembered from when it was suggested.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, cast

from discord import InteractionType, app_commands

from bot.client import Interaction
from bot.store.errors import StoreError
from cogs.kit.autocomplete import CUT, NOTHING_OPEN, Filled, Suggestions, label_of, label_with_key, suggestions_of
from cogs.kit.components import MENU_SIZE
from cogs.kit.viewer import Viewer, worked_out
from rules.base.name_matching import SEPARATOR
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.derived.hex_lookup import reads_as_hex

_MOST_ALIKE = 100  # suggestions compared with one label; each may be slow to work out
_FIGURES = re.compile(r"[+−-]?\d+")
_ODDS = re.compile(r".*(?:\d%|secret DC)|no roll")


async def read_labels(interaction: Interaction) -> None:
    """Put values in place of labels, in the options that a command or an autocomplete is about to be given."""
    given = {option["name"]: option for option in _options(cast("dict[str, Any]", interaction.data))}
    if interaction.type is InteractionType.application_command:
        await _refuse_notices(interaction, {name: str(option["value"]) for name, option in given.items()})
    labels = {name: option["value"] for name, option in given.items() if _is_label(option)}
    if not labels or not isinstance(interaction.command, app_commands.Command):
        return
    sources = suggestions_of(interaction.command)
    waiting = [it for it in sources if it in labels and not await _has_own_parser(interaction, sources[it], labels[it])]
    while waiting:  # what one option suggests can depend on another
        before = len(waiting)
        for name in list(waiting):
            filled = {other: str(option["value"]) for other, option in given.items() if other not in waiting}
            with suppress(Refusal, StoreError):  # the command will hit the same error, and report it
                viewer = await sources[name].look(interaction)
                reading = partial(_value_of, labels[name], sources[name], viewer, filled)
                if value := await worked_out(interaction, viewer, reading):
                    given[name]["value"] = value
                    waiting.remove(name)
        if len(waiting) == before:
            return


async def _refuse_notices(interaction: Interaction, filled: Filled) -> None:
    """Picking the suggestion that says why a list is empty gives that reason in full."""
    picked = [name for name, text in filled.items() if text.startswith(NOTHING_OPEN)]
    if picked and isinstance(interaction.command, app_commands.Command):
        for name, source in suggestions_of(interaction.command).items():
            if name in picked:
                viewer = await source.look(interaction)
                _, why = await worked_out(
                    interaction, viewer, partial(source.listed, viewer, filled, bool, explain=True)
                )
                if why:
                    raise Refusal(why)


def _options(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The options that have values, found inside any subcommands."""
    for option in data.get("options", ()):
        yield from [option] if "value" in option else _options(option)


def _is_label(option: dict[str, Any]) -> bool:
    text = option["value"]
    return isinstance(text, str) and not option.get("focused") and (SEPARATOR in text or text.endswith(CUT))


async def _has_own_parser(interaction: Interaction, source: Suggestions, label: str) -> bool:
    """Hexes and lists have their own parsers, which accept labels and keep any text typed after them."""
    with suppress(Refusal, StoreError):
        return source.several or (not source.of_lots and reads_as_hex((await source.look(interaction)).realm, label))
    return True


def _value_of(text: str, source: Suggestions, viewer: Viewer, filled: Filled) -> str | None:
    head = text.partition(SEPARATOR)[0].removesuffix(CUT)
    alike = list(islice(source.options(viewer, filled, lambda option: option.label.startswith(head)), _MOST_ALIKE))
    if keys := {option.key for option in alike if text in (label_of(option), label_with_key(option))}:
        return keys.pop() if len(keys) == 1 else None
    # No exact match: the hints have changed, the option is no longer suggested, or its name contains the separator.
    bare = text
    if not any(text == option.label for option in alike):
        bare = _without_hints(text, [*alike, *islice(source.options(viewer, filled, bool), MENU_SIZE)])
    keys = {option.key for option in alike if bare == option.label}
    return keys.pop() if len(keys) == 1 else bare if bare != text else None


def _without_hints(text: str, options: list[Option]) -> str:
    """Cut the text at its first part that looks like a hint of one of these options, ignoring numbers."""
    hints = {_FIGURES.sub("", hint) for option in options for hint in option.hint.split(SEPARATOR)}
    parts = text.split(SEPARATOR)
    ends = (at for at, part in enumerate(parts) if at and (_ODDS.fullmatch(part) or _FIGURES.sub("", part) in hints))
    return SEPARATOR.join(parts[: next(ends, len(parts))])
