"""Named Python functions that data and saved games refer to. Each registers itself beside the rule that it serves."""

import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TypeVar

Registered = TypeVar("Registered")


class Registry(Mapping[str, Registered]):
    def __init__(self) -> None:
        self._entries: dict[str, Registered] = {}

    def add(self, name: str) -> Callable[[Registered], Registered]:
        def register(entry: Registered) -> Registered:
            if self._entries.setdefault(name, entry) is not entry:
                raise ValueError(f"{name!r} is registered twice")
            return entry

        return register

    def __getitem__(self, name: str) -> Registered:
        import_all_rules()
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        import_all_rules()
        return iter(sorted(self._entries))

    def __len__(self) -> int:
        import_all_rules()
        return len(self._entries)


@cache
def import_all_rules() -> None:
    for module in pkgutil.walk_packages(import_module("rules").__path__, "rules."):
        if not module.name.startswith(("rules.embeds.", "rules.pictures.")):
            import_module(module.name)
