"""Merges a spreadsheet's hexes into the map. It adds and corrects, but never erases or reverses what play has done."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.limits import MAX_HEXES
from rules.base.name_matching import MAX_TEXT, clean_name
from rules.base.refusal import NeedsForce, Refusal
from rules.base.terms import Terrain
from rules.base.terrain_words import LONGEST_TERRAIN, doubtful_word, terrain_words
from rules.base.wording import counted, listed, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.hex_text import places
from rules.derived.ownership import neighbour_at
from rules.derived.terrain_features import is_meant, read_feature, read_terrains, split_features, terrain_text
from rules.files.attachments import lead_with, note_unused, refuse_mistakes
from rules.files.map_doubts import MapReading
from rules.files.map_export import FORCED, unescape_formulas
from rules.files.map_hex_numbers import number_rows
from rules.files.sheet_rows import BLANKS, Row, Sheet
from rules.files.spreadsheets import spelling_hint
from rules.gm.hex_fields import DANGER_LEVEL, SEEN_ONLY, find_hex_field
from rules.gm.hex_reports import explain_edits
from rules.gm.hexes import add_feature
from rules.gm.map_grid import grid_text, set_grid
from rules.model.hex_grid import HexGrid
from rules.model.hexes import DANGER, SAFE, Hex
from rules.model.report import SUMMARY
from rules.territory.claim_rewards import give_feature_rewards
from rules.territory.join_and_lose import join_hexes

MAX_LINES = 60  # of each kind in the report, which the log keeps for good
_Reader = Callable[[str, str], None]  # takes a hex's id and one cell's text
_ANSWERS = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0", "☐"), False)

# The values of a hex that a file can overwrite, each as the report words it.
_REPLACEABLE: dict[str, Callable[[Hex], str]] = {
    "Terrain": terrain_text,
    "Names": lambda tile: tile.name,
    "Notes": lambda tile: tile.notes and quoted(tile.notes),
    "Dangers": lambda tile: DANGER_LEVEL.text(tile) or ("hostile" if tile.hostile else ""),
}


class _Ignored(NamedTuple):
    """A kind of cell that is ignored because play has changed the hex since, and what the GM is told about it."""

    what: str
    why: str


_EXPLORED = _Ignored("as unexplored", "what is explored stays so, until `/gm hex explored:False`")
_RECONNOITRED = _Ignored("as only seen", "what is reconnoitred stays so, until `/gm hex reconnoitred:False`")
_REVEALED = _Ignored("with a known feature as secret", "what is revealed stays so, until `/gm hex secret`")
_REMOVED = _Ignored("with a feature that is gone", "it was removed in play. `/gm hex add` brings it back")
_CLEARED = _Ignored("as dangerous", "the danger was ended in play. `/gm hex hostile:True` brings it back")
_HELD = _Ignored("as unclaimed", "the kingdom holds that land, until `/gm lose`")
_LOST = _Ignored("as claimed", "the kingdom has lost that land. `/gm annex` brings it back")
_FOREIGN = _Ignored("as claimed", "a neighbour holds that land. `/gm annex` takes it")


class ImportMap(Action, frozen=True, stored_as="ImportMap"):
    """While a doubt has no answer, it changes nothing, and its report only asks."""

    sheet: Sheet
    answers: dict[str, str] = {}  # by each doubt's key
    grid: HexGrid | None = None  # for the log: the grid that the file gave an empty map

    def apply(self, game: Game) -> None:
        reading = MapReading(game, self.sheet, self.answers)
        game.report.title, game.report.doubts = "A map is imported", reading.doubts
        if reading.unanswered:
            questions = [(doubt.question, "") for doubt in reading.unanswered]
            lead_with(game, [(counted(len(self.sheet.rows), "hex", "hexes"), "answer below to go on"), *questions])
            return
        grid_before, game.section = game.grid, SUMMARY
        if reading.sets_grid:
            set_grid(game, self.grid or reading.grid)
        game.section = ""
        merge = _Merge(game, reading.sheet, reading.terrains)
        refuse_mistakes([mistake for _, mistake in sorted(merge.mistakes, key=lambda mistake: mistake[0])])
        changed = {hex_id: old for hex_id, old in merge.before.items() if old != game.hexes[hex_id]}
        joining = merge.joining
        unused = [*self.sheet.unused, *merge.unused()]
        summary = _tallies(game, changed, len(merge.before))
        if reading.sets_grid and game.grid == grid_before:  # or else `set_grid` has said so
            summary.append(("Grid", grid_text(game.grid)))
        if reading.terrains:
            summary.append(("Your terrains", listed(f"{word} as {it}" for word, it in reading.terrains.items())))
        game.section = "Hex by hex"
        if replaced := _note_replaced(game, changed):
            summary.append(("Replaced", replaced))
        if shown := _revealed_hexes(game, changed):
            summary.append(("Shown to the players", places(game, shown)))
        if changed:
            start = len(game.report.changes)
            explain_edits(game, changed)
            _keep_short(game, start)
        if joining and game.founded:
            size = len(game.kingdom.claimed)
            summary.append((f"{counted(len(joining), 'hex', 'hexes')} claimed", f"Size {size} → {size + len(joining)}"))
            game.section = "Claims"
            _record_claims(game, joining)
        lead_with(game, summary)
        game.report.changes = [replace(change, hexes=change.hexes[:MAX_LINES]) for change in game.report.changes]
        game.report.focus = []
        note_unused(game, unused)


class _Merge:
    """Applies every row to the map, and collects the mistakes so that the GM can be told all of them at once."""

    def __init__(self, game: Game, sheet: Sheet, chosen_terrains: dict[str, str]) -> None:
        self.game, self.sheet = game, sheet
        self.chosen_terrains = tuple(chosen_terrains.items())
        self.mistakes: list[tuple[int, str]] = []
        self.joining: list[str] = []
        self.ignored: defaultdict[_Ignored, dict[str, None]] = defaultdict(dict)  # the hexes, in order
        rows = number_rows(game, sheet, self.mistakes)
        if len(game.hexes.keys() | rows) > MAX_HEXES:
            raise Refusal(f"A map holds at most {MAX_HEXES:,} hexes, and this file would take it past that.")
        self.before = {hex_id: game.hexes.get(hex_id) for hex_id in rows}
        # Where some hexes are ticked as explored, a blank must not show the others to the players.
        self.blank_is_explored = sheet.new_is_explored and not sheet.says_what_is_explored
        # A local, since bound methods stored on self make a cycle that holds the whole file until a collection.
        readers: dict[str, _Reader] = {
            "terrain": self._terrain,
            "features": partial(self._features, hidden=False),
            "secret": partial(self._features, hidden=True),
            "name": self._name,
            "notes": self._notes,
            "explored": self._explored,
            "hostile": self._hostile,
            "claimed": self._claimed,
        }
        for hex_id, row in rows.items():
            self._apply_row(hex_id, row, readers)

    def unused(self) -> list[tuple[str, str]]:
        game = self.game
        found = [(f"{places(game, list(hexes))} {what}", why) for (what, why), hexes in self.ignored.items()]
        if self.joining and not game.founded:
            why = "there is no kingdom yet. Found it with `/kingdom found`, then import this file again"
            found.append((f"The claims on {counted(len(self.joining), 'hex', 'hexes')}", why))
        return found

    def _ignore(self, hex_id: str, ignored: _Ignored) -> None:
        self.ignored[ignored][hex_id] = None

    def _was_removed(self, hex_id: str, content: str) -> bool:
        return self.game.founded and content in self.game.kingdom.removed.get(hex_id, ())

    def _apply_row(self, hex_id: str, row: Row, readers: dict[str, _Reader]) -> None:
        cells = {column: unescape_formulas(cell) for column, cell in row.cells.items() if cell.casefold() not in BLANKS}
        if row.spilled:
            self._mistake(row, "", f"{quoted(row.spilled)} is past the last column. Put quotes around a list.")
        if hex_id not in self.game.hexes:
            if "terrain" not in cells:
                self._mistake(row, "terrain", f"Hex {hex_id} is new, so it needs a terrain: {listed(Terrain, 'or')}.")
            self.game.hexes[hex_id] = Hex((Terrain.PLAINS,), explored=self.blank_is_explored)
        for column, read in readers.items():
            try:
                if len(cells.get(column, "")) > MAX_TEXT:
                    raise Refusal(f"It has {len(cells[column]):,} characters, and a cell holds at most {MAX_TEXT:,}.")
                if column in cells:
                    read(hex_id, cells[column])
            except NeedsForce as refusal:
                self._mistake(row, column, f"{refusal.problem}, or put {FORCED} after its kind.")
            except Refusal as refusal:
                self._mistake(row, column, str(refusal))

    def _mistake(self, row: Row, column: str, text: str) -> None:
        self.mistakes.append((row.number, f"{self.sheet.where(row, column)}: {text}"))

    def _terrain(self, hex_id: str, cell: str) -> None:
        game, terrains = self.game, _terrains(cell, self.chosen_terrains)
        if terrains[0] is Terrain.WATER and hex_id in game.settlements and not game.hexes[hex_id].is_water:
            raise Refusal(f"{game.place(hex_id)} can't stand on open water. Give it a lake instead.")
        game.edit_hex(hex_id, terrains=terrains)

    def _features(self, hex_id: str, cell: str, *, hidden: bool) -> None:
        if _ANSWERS.get(cell.casefold()):
            raise Refusal(f"It takes a list of features, such as landmark or resource:ore, not {quoted(cell)}.")
        for typed in [] if cell.casefold() in _ANSWERS else split_features(cell, self.game):
            kind, colon, detail = typed.partition(":")
            spelled = kind.rstrip(FORCED) + colon + detail
            if ignored := self._why_ignored(hex_id, spelled, hidden):
                self._ignore(hex_id, ignored)
            elif find_hex_field(spelled) or not self._is_among(spelled, self.game.hexes[hex_id], hidden):
                add_feature(self.game, [hex_id], spelled, hidden=hidden, force=kind.endswith(FORCED))

    def _why_ignored(self, hex_id: str, typed: str, hidden: bool) -> _Ignored | None:
        old = self.before[hex_id]
        if old is None:
            return None
        mark = find_hex_field(typed)
        if mark is SEEN_ONLY:
            return _RECONNOITRED if old.is_scouted else None
        if mark:
            return _CLEARED if mark.field in SAFE and self._was_removed(hex_id, DANGER) else None
        if self._was_removed(hex_id, read_feature(self.game, typed, complete=False).kind):
            return _REMOVED
        is_known = old.explored and self._is_among(typed, old, hidden=False)
        return _REVEALED if hidden and is_known and not self._is_among(typed, old, hidden=True) else None

    def _is_among(self, typed: str, tile: Hex, hidden: bool) -> bool:
        held = tile.secret if hidden else tile.features
        return any(is_meant(read_feature(self.game, typed, complete=False), old) for old in held)

    def _name(self, hex_id: str, cell: str) -> None:
        name = clean_name(cell)
        if self.game.grid.read(name):
            raise Refusal(f"{quoted(name)} would be mistaken for a hex's number. Choose a name with a word in it.")
        self.game.edit_hex(hex_id, name=name)

    def _notes(self, hex_id: str, cell: str) -> None:
        notes = clean_name(cell, "note", MAX_TEXT)
        if not self.game.hexes[hex_id].notes.startswith(f"{notes} "):  # `/gm note` has added to it since
            self.game.edit_hex(hex_id, notes=notes)

    def _explored(self, hex_id: str, cell: str) -> None:
        old = self.before[hex_id]
        if not _yes(cell) and old and old.explored:
            self._ignore(hex_id, _EXPLORED)
        else:
            self.game.edit_hex(hex_id, explored=_yes(cell))

    def _hostile(self, hex_id: str, cell: str) -> None:
        old = self.before[hex_id]
        if _yes(cell) and self._was_removed(hex_id, DANGER):
            self._ignore(hex_id, _CLEARED)
        elif not _yes(cell) and old and old.hostile:
            self.game.edit_hex(hex_id, **SAFE)
        else:
            self.game.edit_hex(hex_id, hostile=_yes(cell))

    def _claimed(self, hex_id: str, cell: str) -> None:
        game = self.game
        if _yes(cell) == game.holds(hex_id):
            return
        if game.holds(hex_id):
            self._ignore(hex_id, _HELD)
        elif neighbour_at(game, hex_id):
            self._ignore(hex_id, _FOREIGN)
        elif game.founded and hex_id in game.kingdom.lost:
            self._ignore(hex_id, _LOST)
        else:
            self.joining.append(hex_id)


@lru_cache(maxsize=256)
def _terrains(cell: str, chosen: tuple[tuple[str, str], ...]) -> tuple[Terrain, ...]:
    """`chosen` has the GM's terrain for each word that was in doubt."""
    if len(cell) > LONGEST_TERRAIN:
        raise Refusal(f"{quoted(cell)} is too long for a terrain. Choose {listed(Terrain, 'or')}.")
    meanings = dict(chosen)
    try:
        return read_terrains("/".join(meanings.get(doubtful_word(word) or "", word) for word in terrain_words(cell)))
    except Refusal as refusal:
        hint = spelling_hint(cell, Terrain)
        raise Refusal(f"{quoted(cell)} isn't a terrain{hint}. Choose {listed(Terrain, 'or')}.") from refusal


def _yes(cell: str) -> bool:
    if cell.casefold() not in _ANSWERS:
        raise Refusal(f"It takes yes or no, not {quoted(cell)}.")
    return _ANSWERS[cell.casefold()]


def _tallies(game: Game, changed: dict[str, Hex | None], read: int) -> list[tuple[str, str]]:
    new = [hex_id for hex_id, old in changed.items() if old is None]
    unexplored = sum(not game.hexes[hex_id].explored for hex_id in new)
    counts = {
        "new": len(new) - unexplored,
        "new but unexplored": unexplored,
        "changed": len(changed) - len(new),
        "the same as now": read - len(changed),
    }
    terrains = Counter(game.hexes[hex_id].terrains[0].value for hex_id in new)
    tallies = {counted(read, "hex", "hexes"): counts.items(), "New land": terrains.most_common()}
    lines = {title: [f"{count:,} {what}" for what, count in tally if count] for title, tally in tallies.items()}
    return [(title, ", ".join(parts)) for title, parts in lines.items() if parts]


def _note_replaced(game: Game, changed: dict[str, Hex | None]) -> str:
    """Notes each old value that the file overwrote, and returns a count of them for the summary."""
    tally = []
    for what, text_of in _REPLACEABLE.items():
        texts = ((hex_id, text_of(old), text_of(game.hexes[hex_id])) for hex_id, old in changed.items() if old)
        if replaced := [f"{hex_id} {was} → {now or 'none'}" for hex_id, was, now in texts if was and was != now]:
            game.note(f"{what} replaced", listed(replaced, most=MAX_LINES // 2), secret=True)
            tally.append(f"{what.lower()} in {counted(len(replaced), 'hex', 'hexes')}")
    return listed(tally)


def _revealed_hexes(game: Game, changed: dict[str, Hex | None]) -> list[str]:
    """The hexes that the file reveals to the players, or in which it reveals a secret feature."""
    pairs = ((hex_id, old, game.hexes[hex_id]) for hex_id, old in changed.items() if old)
    return [
        hex_id
        for hex_id, old, now in pairs
        if now.explored and (not old.explored or any(feature in now.features for feature in old.secret))
    ]


def _keep_short(game: Game, start: int) -> None:
    """Cuts the report's lines about hexes to `MAX_LINES` secret and as many public ones. Other lines all stay."""
    for secret in (True, False):
        changes = game.report.changes
        lines = [at for at in range(start, len(changes)) if changes[at].hexes and changes[at].secret is secret]
        if extra := set(lines[MAX_LINES:]):
            hexes = {hex_id for at in extra for hex_id in changes[at].hexes}
            changes[:] = [change for at, change in enumerate(changes) if at not in extra]
            game.note(f"And {counted(len(hexes), 'more hex', 'more hexes')}", "`/map` shows them", secret=secret)


def _record_claims(game: Game, hexes: list[str]) -> None:
    """Claims hexes with no XP or rewards, and marks Size milestones as met: the kingdom earned those before."""
    kingdom = game.kingdom
    size = len(kingdom.claimed) + len(hexes)
    for milestone in game.rules.milestones.values():
        if milestone.size is not None and milestone.size <= size:
            kingdom.progress.milestones.setdefault(milestone.key, game.turn)
    for hex_id in hexes:
        give_feature_rewards(game, hex_id, known=game.hexes[hex_id].features)
    join_hexes(game, hexes, "already claimed, so without XP or rewards", earns_xp=False)
