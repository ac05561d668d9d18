"""Named Python functions that data and saved games refer to. Each registers itself beside the rule that it serves."""

import pkgutil
from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from functools import cache
from importlib import import_module
from typing import TypeVar

Registered = TypeVar("Registered")


class Registry(Mapping[str, Registered]):
    """In the order of its names, whichever module was imported first."""

    def __init__(self) -> None:
        self._entries: dict[str, Registered] = {}

    def add(self, name: str) -> Callable[[Registered], Registered]:
        def register(entry: Registered) -> Registered:
            if self._entries.get(name, entry) is not entry:
                raise ValueError(f"{name!r} is registered twice")
            self._entries = dict(sorted({**self._entries, name: entry}.items()))
            return entry

        return register

    def __getitem__(self, name: str) -> Registered:
        import_all_rules()
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        import_all_rules()
        return iter(self._entries)

    def __len__(self) -> int:
        import_all_rules()
        return len(self._entries)

    # `Mapping` would go through `__getitem__` for these, and every plan and check uses several.
    def __contains__(self, name: object) -> bool:
        import_all_rules()
        return name in self._entries

    def items(self) -> ItemsView[str, Registered]:
        import_all_rules()
        return self._entries.items()

    def values(self) -> ValuesView[Registered]:
        import_all_rules()
        return self._entries.values()


@cache
def import_all_rules() -> None:
    for module in pkgutil.walk_packages(import_module("rules").__path__, "rules."):
        if not module.name.startswith(("rules.embeds.", "rules.pictures.")):
            import_module(module.name)
