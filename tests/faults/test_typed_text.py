"""Text that would be dear to read is cheap or refused. `make bench` times it: these count the work."""

from unittest import mock

import pytest

from rules.base.name_matching import Names


@pytest.fixture
def guesses():
    """Each time that typed text is compared with every name."""
    with mock.patch.object(Names, "meant", autospec=True, side_effect=Names.meant) as meant:
        yield lambda typed: sum(call.args[1] == typed for call in meant.call_args_list)


async def test_a_name_repeated_a_thousand_times_is_looked_for_once(table, guesses):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.5", name="Abbey of Repeats")
    await table.attempt("odds", table.stranger, activity="abandon-hex", hex="abbe," * 1000)
    assert guesses("abbe") == 1


@pytest.mark.parametrize(
    ("command", "option"), [("hex abandon", "hexes"), ("gm annex", "hexes"), ("gm table approval", "activities")]
)
async def test_rights_are_checked_before_a_list_is_read(table, guesses, command, option):
    await table.found(players=True)
    assert "Only " in await table.refusal(command, table.stranger, **{option: "nowhere"})
    assert guesses("nowhere") == 0


async def test_the_length_of_a_list_is_checked_before_its_names_are_looked_for(table, guesses):
    await table.found(players=True)
    typed = ",".join(f"camp {number}" for number in range(500))
    assert "500 names, and one command takes 200" in await table.refusal("odds", activity="abandon-hex", hex=typed)
    assert guesses("camp 0") == 0
