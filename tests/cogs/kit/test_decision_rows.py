from tests.support.discord_table import labels_of, text_of


async def test_a_choice_on_buttons_gives_each_figure_in_the_result_the_board_and_the_inbox(table):
    await table.found()
    await table.run("gm hex", hexes="4.5", add="refuge")
    await table.run("gm set", stat="crime", value=3)
    await table.run("gm set", stat="decay", value=5)

    result = await table.run("gm annex", hexes="4.5")

    for message in (result, await table.board(), await table.run("gm inbox")):
        assert {"Decay", "Crime"} <= set(labels_of(message))
        assert "> Decay: 5 of 10, penalty 0\n> Crime: 3 of 10, penalty 0" in text_of(message)
