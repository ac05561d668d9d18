"""Small pieces of English that explanations share."""

from collections.abc import Iterable


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def with_article(name: str) -> str:
    return f"{'an' if name.lower().startswith(tuple('aeio')) else 'a'} {name}"


def times(name: str, count: int) -> str:
    return f"{count} × {name}" if count > 1 else name


def listed(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`. Past `most` items, it says how many more there are."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def abridged(name: str, limit: int) -> str:
    """It keeps both ends, since either may be what tells two names apart."""
    tail = (limit - 1) // 2
    return name if len(name) <= limit else f"{name[: limit - 1 - tail].rstrip()}…{name[-tail:].lstrip()}"


def as_text(typed: str) -> str:
    """Puts an invisible joiner in a typed "`/", so that a member's text isn't formatted as one of our commands."""
    return typed.replace("`/", "`\u200d/")


def quoted(typed: str) -> str:
    return f"“{as_text(shortened(' '.join(typed.split()), 60))}”"


def with_aside(text: str, aside: str) -> str:
    """`Plague (1d4 = 3)` or, after brackets of its own, `Plague (failure; 1d4 = 3)`."""
    if text.endswith(")") and text.count("(") >= text.count(")"):  # a name may end in a smiley
        return f"{text[:-1]}; {aside})"
    return f"{text} ({aside})"
