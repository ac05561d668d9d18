import base64
import zlib

import msgspec

from bot.store.documents import pack, unpack
from rules.base.terms import Terrain
from rules.model.campaign import new_campaign
from rules.model.hexes import Hex
from tests.benchmarks.kingdoms import new_kingdom


def test_a_document_is_the_whole_campaigns_json_in_zlibs_format():
    campaign = new_kingdom(0).campaign

    document = pack(campaign)

    assert zlib.decompress(document) == msgspec.json.encode(campaign) == msgspec.json.encode(unpack(document))


def test_kingdoms_in_memory_share_their_plain_hexes_but_not_those_with_notes():
    campaign = new_campaign()
    campaign.hexes = {"0.0": Hex((Terrain.PLAINS,)), "0.1": Hex((Terrain.PLAINS,), notes="A long story")}

    one, other = (unpack(pack(campaign)).hexes for _ in range(2))

    assert [one[key] is other[key] for key in campaign.hexes] == [True, False]


def test_a_campaign_with_no_map_comes_back_as_it_was():
    assert unpack(pack(new_campaign())) == new_campaign()


def test_a_document_that_isal_compressed_for_release_0_3_0_opens_with_the_standard_zlib():
    document = base64.b64decode(
        "eAHt/QmAHEX5v4H3ZjfXJJsEQEVFUgQgCcwuu5s7gSS7uSEXSbgEhd6Z3p0mM9ND90w2iwjxVlHB+1ZUxFtR8RYNiYo3eN8aRQXvIKqgkP3/n/et"
        "nqnd3XD6/f2+v//fzWZnuruq6n3feuutT731VvUzZvVFccmvzlra+cz/DxxTBDE="
    )

    assert unpack(document) == new_campaign()
