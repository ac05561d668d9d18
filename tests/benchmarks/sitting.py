"""A table on simcord with a kingdom to measure on, and the moves of which a case is made."""

from contextlib import asynccontextmanager

import msgspec

from bot.cached_realms import views_of
from bot.table import TableSettings
from rules.core.actor import Actor
from rules.model.orders import Order
from rules.orders.legal_options import legal_plans
from tests.benchmarks.kingdoms import PLAYERS
from tests.benchmarks.stopwatch import timed
from tests.support.discord_limits import assert_traffic_within_limits
from tests.support.discord_table import components_of, is_refusal, text_of
from tests.support.staging import stage

RULER = Actor("The Ruler's player", seats=(PLAYERS["ruler"],))


class NotPossible(Exception):
    """This kingdom has no use for the case, as a new one has no settlement to relocate to."""


class Sitting:
    def __init__(self, table, game):
        self.table, self.game, self.realm = table, game, game.realm
        self.capital = game.kingdom.capital
        self.spare_channel = table.guild.create_text_channel("second-kingdom")
        self.lap = None
        table.env.settle_timeout = 600  # one turn of the steward in a vast kingdom can take minutes
        self._orders = {}

    async def reset(self, campaign=None):
        """The kingdom as it was built, freshly read, so that nothing worked out from it is cached."""
        table = self.table
        seats = {table.ruler.id: PLAYERS["ruler"], table.warden.id: PLAYERS["warden"]}
        await stage(table, campaign or self.game.campaign, TableSettings(table.channel.id, seats=seats))
        views_of.cache_clear()
        table.dice(d20=19)

    def order(self, activity):
        """The Ruler's best legal order for an activity."""
        if activity not in self._orders:
            self._orders[activity] = next(legal_plans(self.realm, RULER, Order(activity)), None)
        if not self._orders[activity]:
            raise NotPossible(activity)
        return self._orders[activity].order

    def options(self, activity):
        """That order, as the options of `/activity`."""
        given = {name: text for name, text in msgspec.structs.asdict(self.order(activity)).items() if text}
        return {{"activity": "name", "name": "called"}.get(name, name): text for name, text in given.items()}

    async def run(self, command, by=None, /, **options):
        return await self._move((by or self.table.gm).slash(self.table.channel, command, **options))

    async def suggest(self, command, option, typed, /, **filled):
        by = self.table.gm if command.startswith("gm") else self.table.ruler
        async with self._timed():
            await by.autocomplete(self.table.channel, command, option, typed, **filled)

    async def press(self, message, route, by=None, *, label="", values=None):
        """The first component with this route. A select takes `values`, or else its first options."""
        found = (item for item in components_of(message) if item["custom_id"].split("|")[0] == route)
        if not (item := next((item for item in found if label in item.get("label", "")), None)):
            raise NotPossible(route)
        source, member = getattr(message, "response", message), by or self.table.gm
        if "label" in item:
            return await self._move(member.click(source, custom_id=item["custom_id"]))
        values = values or [option["value"] for option in item["options"][: item["min_values"]]]
        return await self._move(member.select(source, values, custom_id=item["custom_id"]))

    async def submit(self, form, by=None, /, **values):
        return await self._move((by or self.table.gm).submit_modal(form, values))

    def posted(self, route):
        """The newest public message that has a component with this route."""
        for message in reversed(self.table.public_messages()):
            if any(item["custom_id"].startswith(f"{route}|") for item in components_of(message)):
                return message
        raise NotPossible(route)

    def forget_traffic(self):
        """Once it is checked. The simulator's records would otherwise slow the garbage collector, round by round."""
        env = self.table.env
        assert_traffic_within_limits(env)
        for record in (env.http_requests, env.backend.transcript, *env.backend.messages.values()):
            record.clear()

    async def _move(self, making):
        async with self._timed():
            result = await making
        if is_refusal(result) and not text_of(result).startswith("Cancelled"):
            raise NotPossible(text_of(result))
        return result

    @asynccontextmanager
    async def _timed(self):
        async with timed(self.table.env) as laps:
            yield
        await self.table.env.settle()
        (self.lap,) = laps
