"""Size limits on files and kingdoms. A test checks that docs/limits.md lists each one.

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
MAX_PICTURE_PIXELS = 30_000_000
MAX_PICTURE_SIDE = 20_000
MIN_PICTURE_SIDE = 100

# House rules
MAX_RULES_FILE_BYTES = MEGABYTE
MAX_RULES_CHARACTERS = 200_000
MAX_RULES_ENTRIES = 200  # of a table
MAX_EFFECTS_IN_A_LIST = 40  # with those inside them, and those that repeat counted each time

# A whole kingdom, as it is saved. Its export must stay within the limits of a file
MAX_KINGDOM_BYTES = 12 * MEGABYTE
MAX_KINGDOM_PACKED_BYTES = 5 * MEGABYTE
MAX_KINGDOM_VALUES = 600_000
MAX_SERVER_BYTES = 30 * MEGABYTE  # for all of its kingdoms, which are read into memory together

# Things that users add. An action that would pass one of these limits is refused
MAX_TABLES = 10  # in one server
MAX_HEXES = 10_000
MAX_FEATURES = 12  # of one hex
MAX_EXPLORED = 400  # hexes in one `/gm explore`
MAX_GUESSES = 25  # of those, the ones with no terrain yet: a menu's worth
MAX_SETTLEMENTS = 500  # freeholds too
MAX_GRIDS = 9  # of one settlement
MAX_LOTS_LISTED = 36  # structures or lots in one of the GM's commands: a whole grid
MAX_GROUPS = 100
MAX_ARMIES = 50  # the kingdom's
MAX_OTHER_ARMIES = 100  # enemies, and armies for hire
MAX_FIGHTERS = 200  # in one battle, with those that fell or came late
MAX_ARMY_TACTICS = 12
MAX_SPOILS = 50
MAX_NOTES = 100
MAX_ACTIVITIES = 1000  # in one turn
MAX_PETITIONS = 20  # waiting for the GM's approval
MAX_FOUNDING_VOTERS = 100
MAX_PROPOSALS = 6  # on the board, which must still read on a phone
MAX_CALLED_CHECKS = 10
MAX_PLANNED_EVENTS = 25
MAX_PREPARED_EVENTS = 50
MAX_DEADLINES = 10
MAX_SET_TURN = 10_000  # of a prepared event or a deadline
MAX_MONTHS = 30
MAX_YEAR = 999_999
MAX_TYPED_SHIFTS = 12  # gains and losses in one reward, or in one outcome of an invented event
MAX_GM_EVENTS = 25  # under way, beyond which the GM can't start another
MAX_GM_MODIFIERS = 100  # held, beyond which the GM can't add another
MAX_TURNS_SKIPPED = 24
MAX_SKIPPED_SIZE = 25_000  # a time skip's turns times the kingdom's Size

# Things that the rules add, which can't be refused. `rules.engine.overflow` drops the excess
MAX_DECISIONS = 200  # that the turn can't end without
MAX_LASTING_DECISIONS = 100
MAX_MODIFIERS = 500
MAX_LOCKS = 200
MAX_DELAYED = 200
MAX_TOKENS = 100
MAX_AFTERMATH = 100
MAX_RUNNING_EVENTS = 100
MAX_LIST_BYTES = 200 * KILOBYTE  # for each of the lists above
MAX_QUEUED_EVENTS = 25
MAX_SPREADING_EVENTS = 50  # under way, beyond which no event brings another
MAX_EVENTS_IN_A_TURN = 100  # beyond which no event brings another
MAX_RESOURCE_DICE = 500
MAX_ANNALS = 1200  # a century of turns
MAX_ANNALS_BYTES = 512 * KILOBYTE

# One action
MAX_EFFECTS_APPLIED = 2000
MAX_DICE_ROLLED = 2000
MAX_REPORT_LINES = 1000  # for the table, and as many for the GM
MAX_REPORT_BYTES = 128 * KILOBYTE


def values_in(text: bytes, marks: bytes = b",:[{") -> int:
    """Estimates the values in unparsed text by counting separators. Once parsed, each takes about 100 bytes."""
    return sum(map(text.count, marks))
