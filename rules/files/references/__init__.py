"""Checks each saved type in an imported campaign: its ranges, and that whatever it refers to exists."""

# Importing a subject's module registers its types with `check`.
from rules.files.references import armies, campaign, events, kingdom, land, settlements  # noqa: F401
from rules.files.references.common import MAX_ENTRIES, MAX_FIGURE, MAX_TOTAL, check

__all__ = ["MAX_ENTRIES", "MAX_FIGURE", "MAX_TOTAL", "check"]
