import base64
import zlib

import msgspec

from bot.store.documents import pack, unpack
from rules.model.campaign import new_campaign
from tests.benchmarks.kingdoms import new_kingdom


def test_a_document_is_the_whole_campaigns_json_in_zlibs_format():
    campaign = new_kingdom(0).campaign

    document = pack(campaign)

    assert zlib.decompress(document) == msgspec.json.encode(campaign) == msgspec.json.encode(unpack(document))


def test_a_campaign_with_no_map_comes_back_as_it_was():
    assert unpack(pack(new_campaign())) == new_campaign()


def test_a_document_that_isal_compressed_for_release_0_3_0_opens_with_the_standard_zlib():
    document = base64.b64decode(
        "eAHt/QmAHEX5v4H3ZjfXJJsEQEVFUgQgCcwuu5s7gSS7uSEXSbgEhd6Z3p0mM9ND90w2iwjxVlHB+1ZUxFtR8RYNiYo3eN8aRQXvIKqgkP3/n/et"
        "nqnd3XD6/f2+v//fzWZnuruq6n3feuutT731VvUzZvVFccmvzlra+cz/DxxTBDE="
    )

    assert unpack(document) == new_campaign()
