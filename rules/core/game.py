from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rules.base.dice import Dice, Roll, RolledReason, Roller, Why
from rules.base.refusal import NeedsConfirmation, NeedsRoll
from rules.base.structs import Value
from rules.core.action import Action
from rules.core.actor import Actor
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Amendment, Change, CheckResult, FollowUp, Report
from rules.model.scenes import Scene


class Context(Value, frozen=True):
    """What an action needs to know from outside the game. With the action and the state before, it makes a replay."""

    actor: Actor
    next_decision: int = 1  # counted outside the game, so that undo never gives an old button a new meaning
    confirmed: tuple[str, ...] = ()  # warnings that the actor has seen and accepted
    dice: tuple[tuple[int, int], ...] = ()  # faces and result of dice to use before any is rolled
    amendments: tuple[Amendment, ...] = ()
    entered: tuple[int, ...] = ()  # the d20s among those dice that were rolled at the table
    turn_due: bool = False  # the table's schedule says that a turn should start
    amended_by: Actor | None = None  # who made the latest amendment


class Game(Realm):
    """One action in progress: a private copy of the campaign, the dice, and the report so far."""

    def __init__(
        self, campaign: Campaign, roller: Roller, context: Context, secret_roller: Roller | None = None
    ) -> None:
        super().__init__(campaign.copy())
        self.context = context
        self.actor = context.actor
        self.dice = Dice(roller, context.dice, secret_roller)
        self.report = Report()
        self.section = ""
        self.short_causes: dict[str, str] = {}  # causes that repeat the report's title, and what a card says instead
        self.next_decision = context.next_decision
        self.amendments = list(context.amendments)
        self.answered: Decision | None = None  # the decision that this action answers, if any
        self.carried_out: list[Scene] = []  # of each activity that this action has taken
        self.checks_rolled = 0
        self.effects_met = 0
        self._roll: Roll | None = None
        self.revealed_secret = False  # if so, no reroll is offered, as it couldn't hide the secret again

    def replace_campaign(self, campaign: Campaign) -> None:
        """Continue with this campaign and its house rules. It will be edited in place, so pass an unshared copy."""
        self._set_campaign(campaign)

    def note(
        self,
        what: str,
        why: Why = "",
        *,
        hexes: Iterable[str] = (),
        secret: bool = False,
        check: CheckResult | None = None,
    ) -> None:
        self._add(Change(what, hexes=tuple(hexes), secret=secret, check=check), why)

    def note_working(self, what: str, why: str) -> None:
        """How a sum was reached. The change that the sum leads to needs a line of its own."""
        self._add(Change(what, is_working=True), why)

    def note_change(
        self, what: str, before: int | str, after: int | str, why: str, *, hexes: Iterable[str] = ()
    ) -> None:
        self._add(Change(what, hexes=tuple(hexes), before=before, after=after), why)

    def note_track(self, track: str, before: int, after: int, why: Why, aside: str = "") -> None:
        self._add(Change(track_label(self, track), track=track, before=before, after=after, aside=aside), why)

    def _add(self, change: Change, why: Why) -> None:
        if isinstance(why, RolledReason):
            change = replace(change, section=self.section, why=why.text, roll=why.roll, shows_roll=True)
        else:
            change = replace(change, section=self.section, why=why, roll=self._roll)
        cause, _, more = change.why.partition("; ")
        if cause in self.short_causes:
            change = replace(change, short_why="; ".join(filter(None, (self.short_causes[cause], more))))
        self.report.changes.append(change)

    @contextmanager
    def following(self, roll: Roll) -> Iterator[None]:
        """Each change noted inside the block records this roll as its cause."""
        earlier, self._roll = self._roll, roll if roll.dice else None
        try:
            yield
        finally:
            self._roll = earlier

    def roll(self, amount: int | str, n: int = 1) -> Roll:
        return self.dice.amount(amount, size_row(self).resource_die, n)

    def d20(self, purpose: str) -> int:
        """`purpose` is shown to a player who rolls real dice, so it must hold no secret."""
        try:
            return self.dice.die(20)
        except NeedsRoll as asked:
            raise NeedsRoll(another=asked.another, purpose=purpose) from None

    def flat_check(self, dc: int, about: str, *, passed: str, failed: str) -> bool:
        """A bare d20: no modifiers, no degrees, no Fame. `about` follows "for"; the report says what came of it."""
        roll = Roll("d20", self.d20(about), dc)
        self.note(passed if roll.passed else failed, roll.after(f"the roll for {about}"))
        return roll.passed

    def confirm(self, warning: str, label: str) -> None:
        """Stop and ask, unless the actor has already accepted this very warning."""
        if warning not in self.context.confirmed:
            raise NeedsConfirmation(warning, label)

    def offer_follow_up(self, label: str, action: Action) -> None:
        self.report.follow_ups.append(FollowUp(label, action.dump()))

    def edit_hex(self, hex_id: str, **fields: Any) -> None:  # noqa: ANN401
        before = self.hexes[hex_id]
        self.hexes[hex_id] = replace(before, **fields)
        if self.founded:
            self.kingdom.remember_removals(hex_id, before, self.hexes[hex_id])


def track_label(realm: Realm, track: str) -> str:
    if track in ("rp", "xp"):
        return track.upper()
    return (realm.kingdom.renown if track == "fame" else track.replace("-", " ")).capitalize()
