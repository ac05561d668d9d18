import base64
import zlib

import msgspec
import pytest

from bot.store.documents import compress, encode_like, unpack
from bot.table import Table, TableSettings
from rules.model.campaign import new_campaign
from tests.benchmarks.kingdoms import new_kingdom


def table_of(campaign):
    json, encoded = encode_like(campaign, None)
    return Table(1, 1, TableSettings(), campaign, compress(json), encoded=encoded)


def rename_a_hex(campaign):
    campaign.hexes["0.0"] = msgspec.structs.replace(campaign.hexes["0.0"], name="Old Oak")


def move_a_hex_to_the_end(campaign):
    campaign.hexes["0.0"] = campaign.hexes.pop("0.0")


def wall_the_capital(campaign):
    campaign.settlements[campaign.kingdom.capital].grids[0].walls["north"] = "wooden-wall"


def spend(campaign):
    campaign.kingdom.rp -= 1


@pytest.mark.parametrize("edit", [rename_a_hex, move_a_hex_to_the_end, wall_the_capital, spend])
def test_a_document_made_from_the_last_one_is_the_whole_campaigns_json_in_zlibs_format(edit):
    before = table_of(new_kingdom(0).campaign)
    edit(campaign := before.campaign.copy())

    document = compress(encode_like(campaign, before)[0])

    assert zlib.decompress(document) == msgspec.json.encode(campaign) != msgspec.json.encode(before.campaign)
    assert msgspec.json.encode(unpack(document, before)) == msgspec.json.encode(campaign)


def test_a_campaign_with_no_map_comes_back_as_it_was():
    assert unpack(table_of(new_campaign()).document) == new_campaign()


def test_a_document_that_isal_compressed_for_release_0_3_0_opens_with_the_standard_zlib():
    document = base64.b64decode(
        "eAHt/QmAHEX5v4H3ZjfXJJsEQEVFUgQgCcwuu5s7gSS7uSEXSbgEhd6Z3p0mM9ND90w2iwjxVlHB+1ZUxFtR8RYNiYo3eN8aRQXvIKqgkP3/n/et"
        "nqnd3XD6/f2+v//fzWZnuruq6n3feuutT731VvUzZvVFccmvzlra+cz/DxxTBDE="
    )

    assert unpack(document) == new_campaign()
