"""The most that a file may hold, and that a kingdom may grow to. docs/limits.md lists each, and a test sees to that.

They keep one server from using up the time and memory that all share. Each is far above what a campaign needs.
"""

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE

# A file
MAX_FILE_BYTES = 10 * MEGABYTE  # what Discord lets anyone upload
MAX_UNPACKED_BYTES = 16 * MEGABYTE  # of a compressed file, and of all that is read from a workbook
MAX_FILE_VALUES = 1_000_000  # see `values_in`. In a workbook, its tags and their attributes
MAX_ROW_CHARACTERS = 250_000  # in one row of a CSV file, or one tag or cell of a workbook
MAX_WORKBOOK_BYTES = 2 * MEGABYTE
MAX_TABS = 50
MAX_RULES_FILE_BYTES = MEGABYTE


def values_in(text: bytes, marks: bytes = b",:[{") -> int:
    """A value takes some 100 bytes once it is read, so values are counted first, by the marks that part them."""
    return sum(map(text.count, marks))
