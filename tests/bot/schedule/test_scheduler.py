import asyncio

from bot.schedule.scheduler import Scheduler
from bot.store import campaigns, timers


async def add_guild(database, guild_id, overdue_timers=1):
    table = await database.write(campaigns.ensure_saved, campaigns.blank_table(guild_id))
    for about in range(overdue_timers):
        await database.write(timers.add, table.id, "report", about, 0)


async def first_served(scheduler, count, stuck_guild=None):
    served = asyncio.Queue()

    async def handle(timer):
        if timer.guild_id == stuck_guild:
            await asyncio.Event().wait()
        served.put_nowait(timer)

    scheduler.handlers["report"] = handle
    scheduler.start()
    try:
        return [await asyncio.wait_for(served.get(), 30) for _ in range(count)]
    finally:
        await scheduler.stop()


async def test_a_process_serves_only_the_guilds_of_its_own_shards(database):
    for number in range(8):
        await add_guild(database, number << 22)

    served = await first_served(Scheduler(database, 4, [1, 3]), 4)

    assert {timer.guild_id >> 22 for timer in served} == {1, 3, 5, 7}
    assert len(await timers.earliest(database, 10, [], 4, [0, 2])) == 4


async def test_a_guild_whose_posts_hang_holds_up_no_other_and_loses_nothing(database):
    await add_guild(database, 1, overdue_timers=40)
    await add_guild(database, 2, overdue_timers=3)

    served = await first_served(Scheduler(database, 1, [0]), 3, stuck_guild=1)

    assert [(timer.guild_id, timer.about) for timer in served] == [(2, 0), (2, 1), (2, 2)]
    assert len(await timers.earliest(database, 100, [served[0].table_id], 1, [0])) == 40
