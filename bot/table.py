"""A table is one group's campaign, and who is who at it on Discord."""

import secrets
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.cached_realms import Views, views_of
from bot.campaign_size import StoredSize, is_large
from bot.schedule.recurrence import Clock, Schedule, now
from rules.base.structs import Value
from rules.base.terms import Role, Who
from rules.core.actor import Actor, require
from rules.core.game import Context
from rules.core.realm import Realm
from rules.council.approval import Approval, Approver
from rules.gm.exploration_batch import Batch
from rules.model.campaign import Campaign

_BENCHED = "The GM has benched you. You can look, but not act: ask them why."
_PAUSED = "The GM has paused this table. You can look, but not act, until they resume it."


class Press(Value, frozen=True):
    """The turn and state for which a button, menu or question was drawn. See `bot.presses`."""

    opening: int
    head: int
    spends: int | None = None  # a hash of what it uses up, shared by presses that rule each other out


class Caller(Value, frozen=True):
    """Who is asking, and from where."""

    guild_id: int
    name: str
    member_id: int | None = None  # none for the bot's own doing
    channel_ids: tuple[int, ...] = ()  # the channel, then its parent and category
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    interaction_id: int | None = None
    table_id: int | None = None  # when a button or timer belongs to one table
    press: Press | None = None


class Away(Value, frozen=True):
    until: int  # Unix time
    cover: int | None = None  # the member who acts for them


class Notice(Value, frozen=True):
    """The message that says that every leader is done. The turn's end takes its place."""

    channel_id: int
    message_id: int


class BattleMessages(Value, frozen=True):
    """Where the channel shows the latest battle, and how far it has been shown."""

    battle: int  # its number
    channel_id: int
    message_id: int  # the battlefield
    round: int
    turn: int  # of the army that was last called
    is_over: bool = False
    call_id: int | None = None  # the message that pinged that army's commander
    summaries: dict[int, int] = {}  # each round's message


GuideStep = Literal["map", "rules", "founding", "roles"]


class Guide(Value, frozen=True):
    """The guided start, from the GM's first press of Set up until the founding."""

    shown: GuideStep = "map"
    rules_chosen: bool = False  # keeping the default rules leaves no other trace
    card: int | None = None  # the interaction that sent its newest card


class TableSettings(Value, frozen=True):
    channel_id: int | None = None
    gm_role_id: int | None = None
    player_role_id: int | None = None
    seats: dict[int, int] = {}  # each member's seat, which is how the game knows their leader
    board: tuple[int, int] | None = None  # the channel and message of the turn board
    all_done_notice: Notice | None = None
    place: int | None = None  # the channel or category that it is bound to; with none, wherever no other table is
    paused: bool = False  # by the GM: only they can act, and there are no reminders or automatic turns
    benched: frozenset[int] = frozenset()  # members
    approval: frozenset[str] = frozenset()  # the activities and steps that need somebody's approval
    real_dice: bool = False
    wanted_hexes: tuple[str, ...] = ()  # aimed at by a player while unknown to them
    schedule: Schedule | None = None
    clock: Clock = Clock()
    muted: frozenset[int] = frozenset()  # members
    away: dict[int, Away] = {}  # by member; some may be over
    known_gms: tuple[int, ...] = ()  # members who have been seen to be GMs, for pings
    departed: frozenset[int] = frozenset()  # seated members who had left the server when last looked for
    approver: Approver = "gm"
    guide: Guide | None = None
    exploration: Batch | None = None  # the hexes that wait on the GM's card for Accept
    battlefield: BattleMessages | None = None

    @property
    def approvals(self) -> Approval:
        return Approval(self.approval, self.approver)

    def away_now(self) -> dict[int, Away]:
        return {member: away for member, away in self.away.items() if away.until > now()}


class Table(Struct, frozen=True):
    """A table as of one commit. Readers share it, so never edit its campaign."""

    id: int  # 0 until first saved
    guild_id: int
    settings: TableSettings
    campaign: Campaign
    document: bytes
    head: int = 0  # the latest log entry that changed the game
    next_decision: int = 1
    fault: str = ""  # why its document can't be read
    # The log entry that began the present turn: its start, the founding, an import or a rewind. With none, minus the
    # table's id. No other turn of any kingdom shares it.
    opening: int = 0
    size: StoredSize = StoredSize()

    @property
    def is_large(self) -> bool:
        return is_large(self.campaign, self.size.unpacked)

    @property
    def views(self) -> Views:
        return views_of(self.guild_id, self.document, self.campaign)

    @property
    def for_players(self) -> Realm:
        return self.views.for_players

    @property
    def for_gm(self) -> Realm:
        return self.views.for_gm

    @property
    def turn(self) -> int:
        return self.campaign.turn

    @property
    def running_schedule(self) -> Schedule | None:
        """The schedule, unless the GM has paused the table or the schedule has paused itself."""
        halt = self.settings.clock.halt
        return None if self.settings.paused or (halt and self.turn <= halt.turn) else self.settings.schedule

    @property
    def turn_due(self) -> bool:
        return bool(self.running_schedule) and self.settings.clock.due_turn == self.turn + 1

    @property
    def sidelined(self) -> dict[Role, str]:
        """The players' leaders for whom nobody can act, each with the reason as the table may read it."""
        settings, kingdom = self.settings, self.campaign.kingdom
        members = {seat: member for member, seat in settings.seats.items()}
        unable = settings.benched | settings.departed
        found = {}
        for role, leader in kingdom.leaders.items() if kingdom else ():
            if leader.player is None:
                continue
            member = members.get(leader.player)
            if member is None:
                found[role] = "has no player"
            elif member in unable and self._cover_for(member) in (None, *unable):
                found[role] = "has left the server" if member in settings.departed else "is sitting out"
        return found

    @property
    def absent(self) -> tuple[Role, ...]:
        """The players' leaders who have no vote: their member is benched, away, gone or unknown."""
        settings, kingdom, draft = self.settings, self.campaign.kingdom, self.campaign.draft
        missing = {*settings.benched, *settings.departed, *settings.away_now()}
        here = {None, *(seat for member, seat in settings.seats.items() if member not in missing)}
        leaders = kingdom.leaders if kingdom else draft.players if draft else {}
        return tuple(role for role, leader in leaders.items() if leader.player not in here)

    def _cover_for(self, member: int) -> int | None:
        away = self.settings.away_now().get(member)
        return away.cover if away else None

    def settings_from_turn(self, turn: int) -> TableSettings:
        """The settings without a halt or due turn that the game has passed, so that going back doesn't revive it."""
        clock, reached = self.settings.clock, max(turn, self.turn)
        halt = clock.halt if clock.halt and reached <= clock.halt.turn else None
        due_turn = clock.due_turn if clock.due_turn and reached < clock.due_turn else None
        is_same = (halt, due_turn) == (clock.halt, clock.due_turn)
        return self.settings if is_same else self.with_clock(halt=halt, due_turn=due_turn)

    def context(self, caller: Caller, confirmed: tuple[str, ...] = ()) -> Context:
        return Context(self.actor(caller), self.next_decision, confirmed, turn_due=self.turn_due)

    def require(self, caller: Caller, who: Who) -> None:
        """Refuse a caller who lacks these rights."""
        require(self.for_players, self.actor(caller), who)

    def with_clock(self, **changes: object) -> TableSettings:
        return replace(self.settings, clock=replace(self.settings.clock, **changes))

    def with_seat(self, member_id: int) -> TableSettings:
        # Random, so that the seats in a kingdom imported from another server match no member here.
        return replace(self.settings, seats={member_id: secrets.randbelow(2**48) + 1} | self.settings.seats)

    def actor(self, caller: Caller) -> Actor:
        """Once a GM role is set, Manage Server no longer makes a GM: the server's owner may be a player."""
        settings, sidelined, absent = self.settings, tuple(self.sidelined), self.absent
        if caller.member_id is None:
            return Actor(caller.name, gm=True, sidelined=sidelined, absent=absent)
        gm = settings.gm_role_id in caller.role_ids if settings.gm_role_id else caller.manages_server
        if caller.member_id in settings.benched:
            return Actor(caller.name, gm, barred=_BENCHED, sidelined=sidelined, absent=absent)
        covered = [member for member, away in settings.away_now().items() if away.cover == caller.member_id]
        seats = tuple(settings.seats[member] for member in (caller.member_id, *covered) if member in settings.seats)
        barred = _PAUSED if settings.paused else ""
        is_player = settings.player_role_id in caller.role_ids
        return Actor(caller.name, gm, seats, is_player, barred, sidelined, absent)


def bot_caller(table: Table) -> Caller:
    """The bot itself, as the caller of a change that no member asked for."""
    return Caller(table.guild_id, "The bot", table_id=table.id)
