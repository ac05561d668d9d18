"""What a file leaves open, which its preview asks the GM in a menu."""

from rules.base.structs import Value


class Doubt(Value, frozen=True):
    key: str  # short, since it travels in a menu's id
    question: str
    options: dict[str, str]  # each answer's label, by its key
    answer: str = ""  # with none, the file can't be applied yet
