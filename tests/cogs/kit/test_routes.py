"""Any id at all is read or refused. One that an older release posted may have any shape."""

import random
from contextlib import suppress

import pytest

from cogs.kit.order_ids import unpack
from cogs.kit.routes import ROUTES, Ticket, address, read_address
from rules.base.refusal import Refusal

PIECES = ["", "0", "1", "-1", "1.2", "-3.a", "1.2.3", "9" * 30, "f" * 30 + ".1", "1e9", "٣", "ruler", "a;f9;;%", "é ;"]


async def test_an_id_comes_back_as_its_ticket_and_typed_arguments(table):
    call = read_address(address("follow", Ticket(-3, 255), 2))
    assert (call.route, call.ticket, call.arguments) == (ROUTES["follow"], (-3, 255), [2])


@pytest.mark.parametrize("old", ["roll|claim-hex;h4.20", "done|1|3", "follow|1|20|0", "draft-found", "gone|1"])
async def test_a_button_that_names_no_turn_is_refused(table, old):
    with pytest.raises(Refusal, match="no longer does anything"):
        read_address(old)


async def test_any_id_is_read_or_refused(table):
    chance, read = random.Random(1), 0
    for _ in range(5000):
        pieces = chance.choices(PIECES, k=chance.randint(0, 5))
        unpack(";".join(pieces))
        with suppress(Refusal):
            call = read_address("|".join([chance.choice(sorted(ROUTES)), *pieces]))
            assert len(call.arguments) + bool(call.ticket) == len(pieces)
            read += 1
    assert read > 100
