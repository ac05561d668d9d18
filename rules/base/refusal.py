class Refusal(Exception):
    """An action that can't go ahead. The message is for the member: it names the cause and the way forward."""


class NothingChanges(Refusal):
    """The game is already as the action would leave it."""


class UnknownHex(Refusal):
    """Unexplored and undescribed hexes read alike, so that asking about one gives nothing away."""

    def __init__(self, hex_id: str) -> None:
        super().__init__(
            f"Hex {hex_id} isn't explored yet, or isn't on the map. "
            f"The GM can describe or reveal it with `/gm hex {hex_id}`."
        )
        self.hex_id = hex_id


class UndescribedHex(Refusal):
    """For the GM's private work, which may use a hex under the fog."""

    def __init__(self, hex_id: str) -> None:
        super().__init__(
            f"Hex {hex_id} has no terrain yet, or isn't on the map. Describe it first with `/gm hex hexes:{hex_id} "
            "terrain:…`. Add `explored:False` to keep it under the fog."
        )


class NeedsForce(Refusal):
    """A refusal that the GM can override. `problem` omits the advice to use force, which differs for an import."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"{problem}, or use force.")
        self.problem = problem


class NeedsConfirmation(Refusal):
    """A legal action with a consequence that the member should see first."""

    def __init__(self, warning: str, label: str) -> None:
        super().__init__(warning)
        self.warning = warning
        self.label = label


class NeedsRoll(Refusal):
    """The table rolls its own d20s, and the action needs one that hasn't been entered yet."""

    def __init__(self, *, another: bool, purpose: str = "") -> None:
        die = "another d20" if another else "a d20"
        super().__init__(f"Roll {die}{purpose and f' for {purpose}'}, and enter what it shows, with nothing added.")
        self.another = another
