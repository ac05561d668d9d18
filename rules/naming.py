"""Reading names as people type them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.refusal import Refusal
from rules.terms import Term
from rules.wording import listed, quoted

MAX_NAME = 50
MAX_TEXT = 1000
_JOINERS = "\u200c\u200d"  # unseen, but part of many emoji and of Persian and Indic words
Key = TypeVar("Key")
AnyTerm = TypeVar("AnyTerm", bound=Term)


def is_printable(text: str) -> bool:
    return text.isprintable() or all(c in _JOINERS or c.isprintable() for c in text)


def clean_name(typed: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """One printable line, fit to be stored."""
    words = "".join(c for c in typed if is_printable(c) or c.isspace()).split()
    name = " ".join(filter(None, (word.strip(_JOINERS) for word in words)))
    if not name:
        raise Refusal(f"The {what} is empty. Type at least one character.")
    if len(name) > limit:
        raise Refusal(f"The {what} has {len(name)} characters. Shorten it to {limit} or fewer.")
    return name


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """What is left of a name once case, spaces and punctuation are ignored."""
    return re.sub(r"[\W_]", "", text.casefold()) or text.strip()


def match(typed: str, names: Mapping[Key, str], what: str, *, any_word: bool = False) -> Key:
    """The one key whose name was meant, forgiving case, spaces, an unfinished word and a small slip.

    With `any_word`, a name's later word will do where nothing else fits: `farm` for Establish Farmland.
    """
    for key in names:
        if key == typed:
            return key
    wanted = folded(typed[:200])
    spellings = {key: folded(name) for key, name in names.items()}
    found = [key for key, name in spellings.items() if wanted == name]
    found = found or [key for key, name in spellings.items() if _is_near(wanted, name)]
    found = found or [key for key, name in names.items() if any_word and _starts_a_word(wanted, name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could mean {listed((names[key] for key in found), 'or')}. Which {what}?")
    raise Refusal(f"There is no {what} called {quoted(typed)}.{_hint(wanted, names, spellings)}")


def match_term(typed: str, terms: type[AnyTerm], what: str = "") -> AnyTerm:
    labels: dict[AnyTerm, str] = _labels(terms)
    return match(typed, labels, what or terms.__name__.lower())


@lru_cache(maxsize=32)
def _labels(terms: type[AnyTerm]) -> dict[AnyTerm, str]:
    return {term: term.label for term in terms}


def _is_near(wanted: str, name: str) -> bool:
    # A different number is a different thing ("Camp 1", "Camp 2"), never a slip.
    if len(wanted) < 3 or re.findall(r"\d+", wanted) != re.findall(r"\d+", name):
        return False
    slips = 0 if len(name) < 5 else 1 if len(name) < 10 else 2
    return name.startswith(wanted) or OSA.distance(wanted, name, score_cutoff=slips) <= slips


def _starts_a_word(wanted: str, name: str) -> bool:
    return len(wanted) > 3 and any(folded(word).startswith(wanted) for word in name.split())


def did_you_mean(typed: str, keys: Iterable[str]) -> str:
    """A sentence to follow a refusal, or ""."""
    names = {key: key for key in keys}
    return _hint(folded(typed[:200]), names, {key: folded(key) for key in names})


def _hint(wanted: str, names: Mapping[Key, str], spellings: Mapping[Key, str]) -> str:
    if 0 < len(names) <= 8:
        return f" Choose {listed(names.values(), 'or')}."
    close = process.extract(wanted, spellings, scorer=fuzz.WRatio, limit=3, score_cutoff=65)
    return f" Did you mean {listed((names[key] for _, _, key in close), 'or')}?" if close else ""
