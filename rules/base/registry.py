"""Code that data files and saved games refer to by name. `rules/__init__.py` lists the modules that supply it."""

from typing import TypeVar

Entry = TypeVar("Entry")


class Registry(dict[str, Entry]):
    """For look-up by name. Its order is only that of the imports, so nothing may depend on it."""

    def add(self, name: str, entry: Entry) -> Entry:
        if name in self:
            raise ValueError(f"{name!r} is registered twice")
        self[name] = entry
        return entry
