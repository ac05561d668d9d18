"""The one matcher that reads a typed name, for every option and every autocomplete."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, Self, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.base.refusal import Refusal
from rules.base.terms import Term
from rules.base.wording import as_text, listed, quoted

MAX_NAME = 50
MAX_TEXT = 1000
MAX_LISTED = 200  # different names in one typed list
MAX_GUESSED = 5  # of those, how many may be unfinished or misspelt, since each is compared with every name
SEPARATOR = " · "  # between a suggestion's label and each of its hints
_LONGEST_READ = 200
_MOST_TYPOS = 2
_ANSWERS_KEPT = 16
_MOST_WORDS_GUESSED = 4
_JOINERS = "\u200c\u200d"  # unseen, but part of many emoji and of Persian and Indic words
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # Unicode calls these printable, but they show nothing
_IGNORED = re.compile("['’\u0300-\u036f]")  # apostrophes and accents
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+")
_SMALL_WORDS = frozenset(("and", "of", "the"))
Key = TypeVar("Key")
AnyTerm = TypeVar("AnyTerm", bound=Term)


def is_printable(text: str) -> bool:
    return text.isprintable() or all(c in _JOINERS or c.isprintable() for c in text)


def clean_name(typed: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """One printable line, fit to be stored."""
    words = "".join(c for c in _BLANKS.sub(" ", typed) if is_printable(c) or c.isspace()).split()
    name = as_text(" ".join(filter(None, (word.strip(_JOINERS) for word in words))))
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):  # a letter, number, punctuation mark or symbol
        raise Refusal(f"The {what} is empty. Type at least one character that can be seen.")
    if len(name) > limit:
        raise Refusal(f"The {what} has {len(name)} characters. Shorten it to {limit} or fewer.")
    return typed if name == typed else name  # so that a file's text isn't held twice


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """A name without case, spaces or punctuation. Saved games hold keys made by this, so it must not change."""
    return re.sub(r"[\W_]", "", text.casefold()) or text.strip()


class Name(str):
    """A name with its aliases. It is a `str`, so it can be passed wherever the matcher takes a name."""

    others: tuple[str, ...]

    def __new__(cls, name: str, *others: str) -> Self:
        made = super().__new__(cls, name)
        made.others = others
        return made


class Names(Generic[Key]):
    """Finds keys by typed names. A key may have several names. `shown` words a key for a refusal's suggestions."""

    def __init__(self, named: Iterable[tuple[Key, str]], what: str, shown: Callable[[Key], str] | None = None) -> None:
        entries = list(named)
        self._main_count = len(entries)  # aliases are stored after this many main names, which win a tie
        self._entries = entries + [(key, it) for key, name in entries if isinstance(name, Name) for it in name.others]
        self._what, self._shown = what, shown
        self._spaced = [_spaced(name) for _, name in self._entries]
        self._joined = [words.replace(" ", "") for words in self._spaced]
        self._answers: dict[str, tuple[list[Key], str]] = {}  # a menu looks up the same text for each entry

    def find(self, typed: str) -> Key:
        """The one key that was meant, forgiving the order of words, unfinished ones and a small typo."""
        typed = typed.strip()[:_LONGEST_READ]
        if not (answer := self._answers.get(typed)):
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            found = self.meant(typed)
            answer = self._answers[typed] = found, self._complaint(typed, found)
        found, complaint = answer
        if complaint:
            raise Refusal(complaint)
        return found[0]

    def find_each(self, parts: Iterable[str]) -> dict[str, Key]:
        """The key for each distinct entry of a typed list."""
        different = list(dict.fromkeys(parts))
        if len(different) > MAX_LISTED:
            raise Refusal(f"That list has {len(different):,} names, and one command takes {MAX_LISTED}. Split it up.")
        found, guessed = {}, 0
        for typed in different:
            spelt = self.spelt(typed)
            found[typed] = spelt[0] if len(spelt) == 1 else self.find(typed)
            if not spelt:
                guessed += 1
            if guessed > MAX_GUESSED:
                raise Refusal(f"A list can hold {MAX_GUESSED} shortened or misspelt names. Spell out {quoted(typed)}.")
        return found

    def rejoined(self, parts: list[str]) -> list[str]:
        """The entries from `split_list`, with each name that holds a comma of its own put together again."""
        whole, place = [], 0
        while place < len(parts):
            lengths = self._part_counts.get(_joined(parts[place][:_LONGEST_READ]), ())
            runs = (parts[place : place + length] for length in sorted(lengths, reverse=True))
            run = next((run for run in runs if _joined("".join(run)[:_LONGEST_READ]) in self._indexes), [parts[place]])
            whole.append(", ".join(run))
            place += len(run)
        return whole

    def meant(self, typed: str) -> list[Key]:
        """The keys found by the strictest kind of matching that finds any."""
        text = typed.strip()[:_LONGEST_READ]
        return self.exactly(text) or self._near(text) or self._by_words(text) or self._labelled(text)

    def exactly(self, typed: str) -> list[Key]:
        """Allows any order of words, but no typo or abbreviation: for text that may not be a name at all."""
        return self.spelt(typed) or self._reordered(typed)

    def spelt(self, typed: str) -> list[Key]:
        """Ignores only case, accents and punctuation. A name that is exactly as typed wins over the others."""
        indexes = self._indexes.get(_joined(typed[:_LONGEST_READ]), [])
        return self._best([at for at in indexes if self._entries[at][1] == typed] or indexes)

    def hint(self, typed: str) -> str:
        """A sentence to follow a refusal, or ""."""
        if 0 < self._main_count <= 8:
            return f" Choose {self._alternatives([key for key, _ in self._entries])}."
        wanted = _joined(typed[:MAX_NAME])
        # `WRatio` is too slow for a whole map's names, so `ratio` picks a shortlist first.
        likely = {at: name for name, _, at in process.extract(wanted, self._joined, scorer=fuzz.ratio, limit=500)}
        close = process.extract(wanted, likely, scorer=fuzz.WRatio, limit=3, score_cutoff=65)
        return f" Did you mean {self._alternatives(self._keys(at for _, _, at in close))}?" if close else ""

    def _complaint(self, typed: str, found: list[Key]) -> str:
        if len(found) > 1:
            return f"{quoted(typed)} could mean {self._alternatives(found)}. Which {self._what}?"
        if not (found or typed.strip()):
            return f"Name the {self._what} first.{self.hint(typed)}"
        return "" if found else f"There is no {self._what} called {quoted(typed)}.{self.hint(typed)}"

    @cached_property
    def _indexes(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for at, name in enumerate(self._joined):
            indexes.setdefault(name, []).append(at)
        return indexes

    @cached_property
    def _part_counts(self) -> dict[str, set[int]]:
        """For names that contain commas: how many parts `split_list` cuts each into, keyed by its first part."""
        lengths: dict[str, set[int]] = {}
        for parts in (split_list(name) for _, name in self._entries if "," in name or ";" in name):
            if len(parts) > 1:
                lengths.setdefault(_joined(parts[0]), set()).add(len(parts))
        return lengths

    def _reordered(self, typed: str) -> list[Key]:
        if not (words := _main_words(_spaced(typed))):
            return []
        likely = self._containing([f" {word} " for word in words])
        return self._best([at for at in likely if _main_words(self._spaced[at]) == words])

    def _near(self, typed: str) -> list[Key]:
        if len(wanted := _joined(typed)) < 3:
            return []
        begun = [at for at, name in enumerate(self._joined) if name.startswith(wanted)]
        close = process.extract(wanted, self._joined, scorer=OSA.distance, score_cutoff=_MOST_TYPOS, limit=None)
        mistyped = [at for name, typos, at in close if typos <= _typos_allowed(name)]
        # A different number is a different thing ("Camp 1", "Camp 2"), never a typo.
        numbers = _NUMBER.findall(wanted)
        return self._keys(at for at in sorted({*begun, *mistyped}) if _NUMBER.findall(self._joined[at]) == numbers)

    def _by_words(self, typed: str) -> list[Key]:
        """`farm` for Establish Farmland, and `tav dive` for Dive Tavern."""
        words = _main_words(_spaced(typed))
        if len(words) > _MOST_WORDS_GUESSED or sum(len(word) for word in words if not word.isdigit()) < 4:
            return []
        return self._keys(self._containing([f" {word} " if word.isdigit() else f" {word}" for word in words]))

    def _containing(self, pieces: list[str]) -> list[int]:
        """The indexes of the names that contain every piece. The longest goes first, as it rules out most."""
        indexes = list(range(len(self._spaced)))
        for piece in sorted(set(pieces), key=len, reverse=True):
            indexes = [at for at in indexes if piece in self._spaced[at]]
        return indexes

    def _labelled(self, typed: str) -> list[Key]:
        """Finds a name in text that the bot printed: `Name · hint`, or `Amiri (Name)`."""
        parts = typed.split(SEPARATOR)
        for label in (SEPARATOR.join(parts[:end]) for end in range(len(parts), 0, -1)):
            _, bracket, aside = label.rpartition("(")
            if found := self.spelt(label) or (self.spelt(aside) if bracket and aside.endswith(")") else []):
                return found
        return []

    def _best(self, indexes: list[int]) -> list[Key]:
        return self._keys([at for at in indexes if at < self._main_count] or indexes)

    def _keys(self, indexes: Iterable[int]) -> list[Key]:
        return list(dict.fromkeys(self._entries[at][0] for at in indexes))

    def _alternatives(self, keys: list[Key]) -> str:
        shown = self._shown or dict(reversed(self._entries)).__getitem__
        return listed(map(shown, dict.fromkeys(keys)), "or")


def match(typed: str, names: Mapping[Key, str], what: str) -> Key:
    """The key itself, or the one whose name was meant."""
    for key in names:
        if key == typed:
            return key
    others = tuple((name, name.others) for name in names.values() if isinstance(name, Name))
    known: Names[int] = _by_position(tuple(names.values()), others, what)
    return list(names)[known.find(typed)]


@lru_cache(maxsize=128)
def _by_position(names: tuple[str, ...], others: object, what: str) -> Names[int]:
    """`others` is only part of the cache's key: a `Name` compares equal to a plain string, whatever its aliases."""
    return Names(enumerate(names), what)


def match_each(typed: str, names: Mapping[Key, str], what: str) -> list[Key]:
    """`match` for a list with commas between. Each key comes once."""
    keys = [(key, key) for key in names if isinstance(key, str)]
    known: Names[Key] = Names([*names.items(), *keys], what, names.__getitem__)
    return list(dict.fromkeys(known.find_each(known.rejoined(split_list(typed))).values()))


def match_term(typed: str, terms: type[AnyTerm], what: str = "") -> AnyTerm:
    return match(typed, {term: term.label for term in terms}, what or terms.__name__.lower())


def means_nothing(typed: str) -> bool:
    return typed.strip().casefold() in ("-", "none")


def split_list(typed: str) -> list[str]:
    return [part for part in map(str.strip, re.split(r"[,;\n]", typed)) if part]


def suggests(typed: str) -> Callable[[str, str], bool]:
    """Whether a name, with its hint, is worth offering to someone who has typed this much."""
    text = typed.strip()[:_LONGEST_READ]
    if not (wanted := _joined(text)):
        return lambda name, hint: True
    starts = [f" {word}" for word in sorted(_main_words(_spaced(text)), key=len, reverse=True)] or [_spaced(text)]
    numbers = _NUMBER.findall(wanted)

    def fits(name: str, hint: str) -> bool:
        spaced, hinted = _spaced(name), _spaced(hint)
        joined = spaced.replace(" ", "")
        if wanted in joined or wanted in hinted.replace(" ", ""):
            return True
        if all(map((spaced + hinted).__contains__, starts)):
            return True
        if abs(len(joined) - len(wanted)) <= _MOST_TYPOS:
            typos = OSA.distance(wanted, joined, score_cutoff=_MOST_TYPOS)
            if typos <= _typos_allowed(joined) and _NUMBER.findall(joined) == numbers:
                return True
        return isinstance(name, Name) and any(fits(other, "") for other in name.others)

    return fits


def did_you_mean(typed: str, keys: Iterable[str]) -> str:
    """A sentence to follow a refusal, or ""."""
    return Names(((key, key) for key in keys), "").hint(typed)


@lru_cache(maxsize=16384)  # a full map stays in it from one letter typed to the next
def _spaced(text: str) -> str:
    """Its words in lower case with no accents, and a space on each side of each. A name of only symbols is one word."""
    words = _WORD.findall(_IGNORED.sub("", unicodedata.normalize("NFD", text.replace(SEPARATOR, " ").casefold())))
    return f" {' '.join(words) or text.strip()} "


def _joined(text: str) -> str:
    return _spaced(text).replace(" ", "")


def _main_words(spaced: str) -> list[str]:
    return sorted(word for word in spaced.split() if word not in _SMALL_WORDS)


def _typos_allowed(name: str) -> int:
    return 0 if len(name) < 5 else 1 if len(name) < 10 else _MOST_TYPOS
