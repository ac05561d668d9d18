class Refusal(Exception):
    """An action that can't go ahead. The message is for the member: it names the cause and the way forward."""


class UnknownHex(Refusal):
    """Unexplored and undescribed hexes read alike, so that asking about one gives nothing away."""

    def __init__(self, hex_id: str) -> None:
        super().__init__(
            f"Hex {hex_id} isn't explored yet, or isn't on the map. "
            f"The GM can describe or reveal it with `/gm hex {hex_id}`."
        )
        self.hex_id = hex_id


class NeedsConfirmation(Refusal):
    """A legal action with a consequence that the member should see first."""

    def __init__(self, warning: str, label: str) -> None:
        super().__init__(warning)
        self.warning = warning
        self.label = label
