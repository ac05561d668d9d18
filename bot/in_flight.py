"""Nobody may have more than a few things under way at once, so a flood from one place can't hold up the rest."""

from collections import Counter
from collections.abc import Callable

from rules.base.refusal import Refusal

# A count, not a rate: whoever waits for each answer is never slowed, however fast they play.
MOST_FOR_A_MEMBER = 8
MOST_FOR_A_GUILD = 30


class InFlight:
    def __init__(self) -> None:
        self._counts: Counter[tuple[int | None, ...]] = Counter()

    def __len__(self) -> int:
        return len(self._counts)

    def enter(self, guild_id: int | None, member_id: int) -> Callable[[], None]:
        """Count one more interaction, or refuse it. Call the returned function when the interaction ends."""
        guild, member = (guild_id,), (guild_id, member_id)
        if self._counts[member] >= MOST_FOR_A_MEMBER:
            raise Refusal(
                f"Slow down: the bot is still working on your last {MOST_FOR_A_MEMBER} commands, "
                "so this one wasn't run. Give it again once they are answered."
            )
        if self._counts[guild] >= MOST_FOR_A_GUILD:
            raise Refusal(
                f"The bot is still working on {MOST_FOR_A_GUILD} commands from this server, "
                "so this one wasn't run. Give it again in a moment."
            )
        self._counts[guild] += 1
        self._counts[member] += 1

        def leave() -> None:
            for key in (guild, member):
                self._counts[key] -= 1
                if not self._counts[key]:
                    del self._counts[key]

        return leave
