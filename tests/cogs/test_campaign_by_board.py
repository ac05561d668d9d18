import random

from tests.support.discord_table import components_of, is_refusal, labels_of, text_of
from tests.support.kingdoms import seeded_dice

ROLES = ("ruler", "warden", "treasurer", "magister")
SHUNNED = ("Abandon", "More", "Back", "Relocate", "New Leadership", "Clandestine")


async def use(chance, member, message, item):
    source = getattr(message, "response", message)
    if "label" in item:
        result = await member.click(source, custom_id=item["custom_id"])
    else:
        options = [option for option in item["options"] if not any(word in option["label"] for word in SHUNNED)]
        result = await member.select(source, [chance.choice(options)["value"]], custom_id=item["custom_id"])
    assert result.acknowledged
    return result


def routed(message, *routes):
    return [item for route in routes for item in components_of(message) if item["custom_id"].startswith(f"{route}|")]


async def follow(chance, member, reply):
    """Through the private menus, to the public result."""
    while reply.response.ephemeral and (onward := routed(reply, "confirm", "roll", "fill", "activity")):
        reply = await use(chance, member, reply, onward[0])
    return reply


async def decide(table, chance, member):
    while choices := routed(board := await table.board(), "answer"):
        reply = await use(chance, member, board, choices[0])
        assert not is_refusal(reply), text_of(reply)


async def test_four_players_play_twelve_turns_from_the_board_alone(table):
    chance, players = random.Random(12), [table.guild.add_member(table.env.create_user(role)) for role in ROLES]
    await table.found(start=False)
    for role, member in zip(ROLES, players, strict=True):
        await table.run("leader assign", role=role, member=member)
    await table.run("turn show")
    table.roll, taken = seeded_dice(12), set()

    for turn in range(1, 13):
        await table.click(await table.board(), f"Start turn {turn}")
        await decide(table, chance, players[0])
        for claim in routed(board := await table.board(), "fill"):
            await follow(chance, players[turn % 4], await use(chance, players[turn % 4], board, claim))
        for member, shared in zip(players, ("Commerce", "Region", "Civic", "Region"), strict=True):
            for step in (shared, "Leadership"):
                await follow(chance, member, await table.click(await table.board(), step, member))
                await decide(table, chance, member)
            await table.click(await table.board(), "Done", member)
        taken |= {(past.step, past.leader) for past in (await table.kingdom()).turn.attempts}
        assert not is_refusal(await table.click(await table.board(), "End the turn", players[0]))
        await decide(table, chance, players[1])

    kingdom = await table.kingdom()
    assert "Start turn 13" in labels_of(await table.board())
    assert len(kingdom.claimed) > 3
    assert kingdom.events.started > 2
    assert {step for step, _ in taken} == {"commerce", "leadership", "region", "civic"}
    assert {leader for step, leader in taken if step == "leadership"} == set(ROLES)
