from bot.in_flight import MOST_FOR_A_GUILD, MOST_FOR_A_MEMBER
from tests.support.discord_table import is_refusal, text_of
from tests.support.simcord_internals import together


async def test_a_flooding_member_is_told_to_slow_down_while_the_rest_of_the_table_plays(table):
    await table.found(players=True)
    async with together(table.env):
        flood = [await table.gm.slash(table.channel, "gm set", stat="rp", by=1) for _ in range(40)]
        claim = await table.ruler.slash(table.channel, "claimhex", hex="4.5")

    refused = [text_of(result) for result in flood if is_refusal(result)]
    assert len(refused) == 40 - MOST_FOR_A_MEMBER
    assert all("Slow down" in text and "wasn't run" in text for text in refused)
    assert "Size 1 → 2" in text_of(claim)
    assert (await table.kingdom()).rp == 5 + MOST_FOR_A_MEMBER - 1
    await table.run("gm set", stat="rp", by=1)


async def test_a_flooding_guild_is_slowed_and_another_guild_goes_ahead_of_its_queue(table):
    await table.found()
    channel, crowd = table.channel, [table.guild.add_member(table.env.create_user(f"fan{n}")) for n in range(40)]
    await table.run("gm setup", player_role=table.guild.default_role)
    table.seat(table.env)
    await table.found()
    async with together(table.env):
        flood = [await member.slash(channel, "check", skill="trade") for member in crowd]
        claim = await table.gm.slash(table.channel, "claimhex", hex="4.5")

    played = [result for result in flood if not is_refusal(result)]
    assert len(played) == MOST_FOR_A_GUILD
    assert "commands from this server" in text_of(flood[-1])
    assert sum(result.response.id < claim.response.id for result in played) <= 2


async def test_buttons_count_too_and_every_place_is_given_back(table):
    await table.found(players=True)
    board = await table.board()
    async with together(table.env):
        presses = [await table.ruler.click(board, label="Done") for _ in range(10)]
    await table.suggest("claimhex", "hex")

    assert "Slow down" in text_of(presses[-1])
    gate = table.bot.get_cog("Gate")
    assert len(gate.acting) == len(gate.typing) == 0


async def test_a_flood_of_typing_costs_nobody_a_command(table):
    await table.found()
    await table.restart()  # so that each suggestion waits for the kingdom to be read
    async with together(table.env):
        for _ in range(20):
            await table.suggest("claimhex", "hex")
        claim = await table.gm.slash(table.channel, "claimhex", hex="4.5")

    answers = [request.json["data"] for request in table.env.http_requests if request.path.endswith("/callback")]
    offered = [bool(answer["choices"]) for answer in answers if "choices" in answer]
    assert (len(offered), sum(offered)) == (20, MOST_FOR_A_MEMBER)
    assert "Size 1 → 2" in text_of(claim)
