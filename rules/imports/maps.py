"""A spreadsheet's hexes merge into the map. It adds and corrects; nothing that it leaves out is erased."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

from msgspec.structs import replace

from rules.action import Action
from rules.game import Game
from rules.gm.describing import add_feature
from rules.gm.hex_marks import find_mark
from rules.gm.hex_news import explain_edits
from rules.imports.files import lead_with, note_unused, refuse_mistakes
from rules.imports.map_csv import BLANKS, FORCED, as_written
from rules.imports.numbering import number_rows
from rules.imports.sheets import Row, Sheet, did_you_mean
from rules.model.hexes import SAFE, Hex
from rules.naming import MAX_TEXT, clean_name
from rules.refusal import Refusal
from rules.terms import Terrain
from rules.territory.features import is_meant, read_feature, read_terrains, split_features, terrain_text
from rules.territory.finding import MAX_HEXES, hex_number
from rules.territory.holding import join_hexes
from rules.territory.reshaping import places
from rules.territory.rewards import enjoy_features
from rules.wording import counted, listed, quoted

MAX_LINES = 60  # of each kind in the report, which the log keeps for good
_ANSWERS = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0", "☐"), False)


class ImportMap(Action, frozen=True):
    sheet: Sheet

    def apply(self, game: Game) -> None:
        merge = _Merge(game, self.sheet)
        refuse_mistakes([mistake for _, mistake in sorted(merge.mistakes, key=lambda mistake: mistake[0])])
        game.report.title = "A map is imported"
        changed = {hex_id: old for hex_id, old in merge.before.items() if old != game.hexes[hex_id]}
        joining = [hex_id for hex_id, claimed in merge.claims.items() if claimed and not game.holds(hex_id)]
        unused = [*self.sheet.unused, *merge.unused(joining)]
        summary = _tallies(game, changed, len(merge.before))
        game.section = "Hex by hex"
        if replaced := _note_replaced(game, changed):
            summary.append(("Replaced", replaced))
        if changed:
            _explain(game, changed)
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
    """Lays every row over the map, going on past each mistake so that all of them can be told at once."""

    def __init__(self, game: Game, sheet: Sheet) -> None:
        self.game, self.sheet = game, sheet
        self.mistakes: list[tuple[int, str]] = []
        self.claims: dict[str, bool] = {}
        self.kept_explored: list[str] = []
        rows = number_rows(sheet, game.hexes, self.mistakes)
        if len(game.hexes.keys() | rows) > MAX_HEXES:
            raise Refusal(f"A map holds at most {MAX_HEXES:,} hexes, and this file would take it past that.")
        self.before = {hex_id: game.hexes.get(hex_id) for hex_id in rows}
        # Where some hexes are ticked as explored, a blank must not show the others to the players.
        self.blank_is_explored = not any("explored" in row.cells for row in sheet.rows)
        self.readers: dict[str, Callable[[str, str], None]] = {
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
            self._lay(hex_id, row)

    def unused(self, joining: list[str]) -> list[tuple[str, str]]:
        game = self.game
        unclaimed = [hex_id for hex_id, claimed in self.claims.items() if not claimed and game.holds(hex_id)]
        found = []
        if joining and not game.founded:
            why = "there is no kingdom yet. Found it with `/kingdom found`, then import this file again"
            found.append((f"The claims on {counted(len(joining), 'hex', 'hexes')}", why))
        for hexes, state in ((unclaimed, "unclaimed"), (self.kept_explored, "unexplored")):
            if hexes:
                found.append((f"{places(game, hexes)} as {state}", "the kingdom holds that land, until `/gm lose`"))
        return found

    def _lay(self, hex_id: str, row: Row) -> None:
        cells = {column: as_written(cell) for column, cell in row.cells.items() if cell.casefold() not in BLANKS}
        if row.spilled:
            self._mistake(row, "", f"{quoted(row.spilled)} is past the last column. Put quotes around a list.")
        if hex_id not in self.game.hexes:
            if "terrain" not in cells:
                self._mistake(row, "terrain", f"Hex {hex_id} is new, so it needs a terrain: {listed(Terrain, 'or')}.")
            self.game.hexes[hex_id] = Hex((Terrain.PLAINS,), explored=self.blank_is_explored)
        for column, read in self.readers.items():
            try:
                if len(cells.get(column, "")) > MAX_TEXT:
                    raise Refusal(f"It has {len(cells[column]):,} characters, and a cell holds at most {MAX_TEXT:,}.")
                if column in cells:
                    read(hex_id, cells[column])
            except Refusal as refusal:
                self._mistake(row, column, str(refusal).replace("use force", f"put {FORCED} after its kind"))

    def _mistake(self, row: Row, column: str, text: str) -> None:
        self.mistakes.append((row.number, f"{self.sheet.where(row, column)}: {text}"))

    def _terrain(self, hex_id: str, cell: str) -> None:
        game, terrains = self.game, _terrains(cell)
        if terrains[0] is Terrain.WATER and hex_id in game.settlements and not game.hexes[hex_id].is_water:
            raise Refusal(f"{game.place(hex_id)} can't stand on open water. Give it a lake instead.")
        game.edit_hex(hex_id, terrains=terrains)

    def _features(self, hex_id: str, cell: str, *, hidden: bool) -> None:
        if _ANSWERS.get(cell.casefold()):
            raise Refusal(f"It takes a list of features, such as landmark or resource:ore, not {quoted(cell)}.")
        for typed in [] if cell.casefold() in _ANSWERS else split_features(cell):
            kind, colon, detail = typed.partition(":")
            spelled = kind.rstrip(FORCED) + colon + detail
            if find_mark(spelled) or not self._is_there(hex_id, spelled, hidden):
                add_feature(self.game, [hex_id], spelled, hidden=hidden, force=kind.endswith(FORCED))

    def _is_there(self, hex_id: str, typed: str, hidden: bool) -> bool:
        tile = self.game.hexes[hex_id]
        held = tile.secret if hidden else tile.features
        return any(is_meant(read_feature(self.game, typed, complete=False), old) for old in held)

    def _name(self, hex_id: str, cell: str) -> None:
        name = clean_name(cell)
        if hex_number(name):
            raise Refusal(f"{quoted(name)} would be mistaken for a hex's number. Choose a name with a word in it.")
        self.game.edit_hex(hex_id, name=name)

    def _notes(self, hex_id: str, cell: str) -> None:
        self.game.edit_hex(hex_id, notes=clean_name(cell, "note", MAX_TEXT))

    def _explored(self, hex_id: str, cell: str) -> None:
        if not _yes(cell) and self.game.holds(hex_id):
            self.kept_explored.append(hex_id)
        else:
            self.game.edit_hex(hex_id, explored=_yes(cell))

    def _hostile(self, hex_id: str, cell: str) -> None:
        old = self.before[hex_id]
        made_safe = not _yes(cell) and old is not None and old.hostile
        self.game.edit_hex(hex_id, **SAFE if made_safe else {"hostile": _yes(cell)})

    def _claimed(self, hex_id: str, cell: str) -> None:
        self.claims[hex_id] = _yes(cell)


@lru_cache(maxsize=256)
def _terrains(cell: str) -> tuple[Terrain, ...]:
    try:
        return read_terrains(cell)
    except Refusal as refusal:
        hint = did_you_mean(cell, Terrain)
        raise Refusal(f"{quoted(cell)} isn't a terrain{hint}. Choose {listed(Terrain, 'or')}.") from refusal


def _yes(cell: str) -> bool:
    if cell.casefold() not in _ANSWERS:
        raise Refusal(f"It takes yes or no, not {quoted(cell)}.")
    return _ANSWERS[cell.casefold()]


def _tallies(game: Game, changed: dict[str, Hex | None], read: int) -> list[tuple[str, str]]:
    new = [hex_id for hex_id, old in changed.items() if old is None]
    counts = {
        "new": len(new),
        "new but unexplored": sum(not game.hexes[hex_id].explored for hex_id in new),
        "changed": len(changed) - len(new),
        "the same as now": read - len(changed),
    }
    counts["new"] -= counts["new but unexplored"]
    terrains = Counter(game.hexes[hex_id].terrains[0].value for hex_id in new)
    tallies = {counted(read, "hex", "hexes"): counts.items(), "New land": terrains.most_common()}
    lines = {title: [f"{count:,} {what}" for what, count in tally if count] for title, tally in tallies.items()}
    return [(title, ", ".join(parts)) for title, parts in lines.items() if parts]


def _note_replaced(game: Game, changed: dict[str, Hex | None]) -> str:
    """Gives their tally."""
    tally = []
    for what, text_of in (("Terrain", terrain_text), ("Names", _name_of), ("Notes", _notes_of)):
        texts = ((hex_id, text_of(old), text_of(game.hexes[hex_id])) for hex_id, old in changed.items() if old)
        if replaced := [f"{hex_id} {was} → {now}" for hex_id, was, now in texts if was and was != now]:
            game.note(f"{what} replaced", listed(replaced, most=MAX_LINES // 2), secret=True)
            tally.append(f"{what.lower()} in {counted(len(replaced), 'hex', 'hexes')}")
    return listed(tally)


def _explain(game: Game, changed: dict[str, Hex | None]) -> None:
    start = len(game.report.changes)
    explain_edits(game, changed)
    _keep_short(game, start)


def _name_of(tile: Hex) -> str:
    return tile.name


def _notes_of(tile: Hex) -> str:
    return tile.notes and quoted(tile.notes)


def _keep_short(game: Game, start: int) -> None:
    """Thins out the lines about hexes, the GM's and the table's alike. Their consequences all stay."""
    for secret in (True, False):
        changes = game.report.changes
        lines = [at for at in range(start, len(changes)) if changes[at].hexes and changes[at].secret is secret]
        if extra := set(lines[MAX_LINES:]):
            hexes = {hex_id for at in extra for hex_id in changes[at].hexes}
            changes[:] = [change for at, change in enumerate(changes) if at not in extra]
            game.note(f"And {counted(len(hexes), 'more hex', 'more hexes')}", "`/map` shows them", secret=secret)


def _record_claims(game: Game, hexes: list[str]) -> None:
    """Land that a file calls claimed was won before, so its XP, milestones and rewards don't come again."""
    kingdom = game.kingdom
    size = len(kingdom.claimed) + len(hexes)
    for milestone in game.rules.milestones.values():
        if milestone.size is not None and milestone.size <= size:
            kingdom.progress.milestones.setdefault(milestone.key, game.turn)
    for hex_id in hexes:
        enjoy_features(game, hex_id, known=game.hexes[hex_id].features)
    join_hexes(game, hexes, "already claimed, so without XP or rewards", earns_xp=False)
