"""What a turn of four players puts in the channel: `python -m tests.benchmarks.channel [seed]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from bot.table import Caller, TableSettings
from rules.advice.recommend import counsel
from rules.advice.steward import Steward
from rules.base.terms import Who
from rules.core.decisions import Answer, open_options, options_of
from rules.core.game import Context
from rules.model.turn import Phase
from rules.turn.end_turn import EndTurn
from tests.benchmarks.kingdoms import PLAYERS, young_kingdom
from tests.support.discord_table import components_of, discord_table, is_refusal, labels_of, text_of
from tests.support.kingdoms import GM, Scenario, seeded_dice
from tests.support.staging import stage

STAGES = {"Early": 0, "Mid-game": 4}  # and the years that the steward has played before each
TURNS = 5  # measured in a row, so that some have an event
OTHER_POSTS = 3  # Upkeep, the board and the turn's end


class Traffic(NamedTuple):
    rolls: int  # activities. An event's check and a reroll don't count, so they earn the turn no further message
    messages: int  # every one that was posted, even if it was deleted again
    pings: int  # those of them that are no activity's result, and were posted to call the GM to a private choice
    characters: int  # of the messages as the turn leaves them
    interactions: int


def advised(realm, actor):
    best = next(iter(counsel(realm, actor)), None)
    return best.plan.order if best and best.worth > 0 else None


def between_turns(seed, years):
    """A campaign that the steward has played for this many years, with no turn open."""
    game, roll = young_kingdom(seed), seeded_dice(seed)
    steward = Steward(game.campaign, roll, Context(GM, game.next_decision))
    for _ in range(years):
        list(steward.skip_turns(12))
    game = Scenario(steward.campaign)
    game.next_decision = 1 + max((decision.number for decision in game.campaign.decisions), default=0)
    while game.campaign.decisions or game.kingdom.turn.phase is not Phase.OVER:
        decision = next(iter(game.campaign.decisions), None)
        game.play(
            Answer(decision.number, options_of(game.realm, decision)[0].key) if decision else EndTurn(), roll=roll
        )
    return game.campaign


class Party:
    """Four players who take activities by command, and do all else by the buttons that the bot gives them."""

    def __init__(self, table, choose_order=advised):
        self.table, self.choose_order = table, choose_order
        others = [table.guild.add_member(table.env.create_user(name)) for name in ("treasurer", "magister")]
        self.players = [table.ruler, table.warden, *others]
        self.seen, self.interactions, self.pings = set(), 0, 0

    async def sit_down(self, campaign, seed):
        seats = {player.id: seat for player, seat in zip(self.players, PLAYERS.values(), strict=True)}
        await stage(self.table, campaign, TableSettings(self.table.channel.id, seats=seats))
        self.table.roll = seeded_dice(seed)
        await self.table.run("turn show")

    async def whole_turn(self):
        """They take turns to act until each has had enough and pressed Done. The last of them ends the turn."""
        before, rolls, acting = self._begin(), 0, list(self.players)
        await self._press("Start turn", self.table.gm)
        while acting:
            await self._decide()
            player = acting.pop(0)
            if await self._act(player):
                rolls += 1
                acting.append(player)
            else:
                await self._press("Done", player)
        await self._press("End the turn", player)
        await self._decide()
        return await self._since(before, rolls)

    async def shortest_turn(self):
        """The GM runs Upkeep, claims a hex and ends the turn, all from the board."""
        before, table = self._begin(), self.table
        await self._press("Start turn", table.gm)
        table.dice(d20=[15, 1])
        board = await table.board()
        menu = next(item for item in components_of(board) if item.get("placeholder") == "Claim a hex")
        await self._do(table.gm.select(board, [menu["options"][0]["value"]], custom_id=menu["custom_id"]), table.gm)
        await self._press("End the turn", table.gm)
        await self._decide()
        return await self._since(before, 1)

    def _begin(self):
        self.seen, self.interactions, self.pings = {message.id for message in self.table.public_messages()}, 0, 0
        return set(self.seen)

    async def _since(self, before, rolls):
        assert (await self.table.kingdom()).turn.phase is Phase.OVER
        characters = sum(len(text_of(it)) for it in self.table.public_messages() if it.id not in before)
        return Traffic(rolls, len(self.seen - before), self.pings, characters, self.interactions)

    async def _act(self, player):
        saved = await self.table.saved()
        actor = saved.actor(Caller(saved.guild_id, player.name, player.id))
        if not (order := self.choose_order(saved.for_players, actor)):
            return False
        given = {name: text for name, text in msgspec.structs.asdict(order).items() if text}
        options = {{"activity": "name", "name": "called"}.get(name, name): text for name, text in given.items()}
        result = await self._do(player.slash(self.table.channel, "activity", **options), player, is_activity=True)
        if "Failure" in result.response.embeds[0].title and "Reroll (1 Fame)" in labels_of(result):
            await self._do(self.table.click(result, "Reroll (1 Fame)", player), player)
        return True

    async def _decide(self):
        """Each open choice takes its first option, on the newest message that has it."""
        while (saved := await self.table.saved()).campaign.decisions:
            decision = min(saved.campaign.decisions, key=lambda it: it.who is not Who.GM)
            member, messages = self.players[0], self.table.public_messages()
            if decision.who is Who.GM or decision.role:
                member = self.table.gm
            if decision.who is Who.GM:
                messages = [(await self._do(member.slash(self.table.channel, "gm inbox"), member)).response]
            address, key = f"answer|{saved.id}|{decision.number}", open_options(saved.for_gm, decision.number)[0].key
            message, control = next(
                (message, item["custom_id"])
                for message in reversed(messages)
                for item in components_of(message)
                if item["custom_id"] in (address, f"{address}|{key}")
            )
            if control == address:
                await self._do(member.select(message, [key], custom_id=control), member)
            else:
                await self._do(member.click(message, custom_id=control), member)

    async def _press(self, label, member):
        return await self._do(self.table.click(await self.table.board(), label, member), member)

    async def _do(self, interaction, member, *, is_activity=False):
        """It accepts any warning, which is one more interaction."""
        result = await interaction
        assert not is_refusal(result), text_of(result)
        self.interactions += 1
        posted = [message for message in self.table.public_messages() if message.id not in self.seen]
        self.seen |= {message.id for message in posted}
        if not is_activity:
            self.pings += sum(bool(it.mentions) and "Waiting for the GM" in labels_of(it) for it in posted)
        warning = next((it for it in components_of(result) if it["custom_id"].startswith("confirm|")), None)
        if not warning:
            return result
        return await self._do(self.table.click(result, warning["label"], member), member, is_activity=is_activity)


async def print_channel(folder, seed):
    headings = "Rolls | Public messages | …to ping the GM | Characters | Interactions | N + 3"
    print(f"\n| A turn of four players, mean of {TURNS} | {headings} |\n|---|--:|--:|--:|--:|--:|---|")
    for name, years in STAGES.items():
        async with discord_table(folder / f"channel-{years}.db") as table:
            party, campaign = Party(table), between_turns(seed, years)
            await party.sit_down(campaign, seed)
            turns = [await party.whole_turn() for _ in range(TURNS)]
        kingdom = campaign.kingdom
        means = " | ".join(f"{sum(figures) / TURNS:,.1f}" for figures in zip(*turns, strict=True))
        met = sum(turn.messages <= turn.rolls + OTHER_POSTS for turn in turns)
        title = f"{name}: from turn {campaign.turn + 1}, level {kingdom.level}, Size {len(kingdom.claimed)}"
        print(f"| {title} | {means} | met in {met} of {TURNS} |", flush=True)
    async with discord_table(folder / "channel-shortest.db") as table:
        await table.found(start=False)
        await table.run("turn show")
        figures = " | ".join(map(str, await Party(table).shortest_turn()))
    print(f"| Upkeep, a claim and the turn's end, by a GM alone | {figures} | |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(print_channel(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 0))
