from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.kit.order_ids import CODES, blank_of, fits, pack, unpack
from rules.core.realm import Realm
from rules.model.orders import Blank, Order
from rules.orders.order import FORTUNE_KEYS
from tests.support.kingdoms import a_kingdom

TEXT = st.text("a4.;|%3Bé ", max_size=8)


@given(st.builds(Order, TEXT, hex=TEXT, name=TEXT, fortune=st.sampled_from(FORTUNE_KEYS), favored_land=st.booleans()))
def test_any_order_comes_back_from_an_id_as_it_went_in(order):
    assert "|" not in pack(order)
    assert unpack(pack(order)) == order


@pytest.mark.parametrize(
    ("posted", "order"),
    [
        ("claim-hex;kmagic;h4.20;v", Order("claim-hex", skill="magic", hex="4.20", favored_land=True)),
        ("provide-care;lruler;f1", Order("provide-care", leader="ruler", fortune="assurance")),
        ("quell-unrest;eriot;f2", Order("quell-unrest", event="riot", fortune="supernatural-solution")),
        ("build-structure;s4.4;cinn;tA1", Order("build-structure", settlement="4.4", choice="inn", lot="A1")),
        ("request-foreign-aid;gPitax;a2;dore", Order("request-foreign-aid", group="Pitax", amount="2", detail="ore")),
        ("establish-settlement;nA%3BB%7C5%25", Order("establish-settlement", name="A;B|5%")),
    ],
)
def test_an_id_that_is_already_posted_keeps_its_meaning(posted, order):
    assert unpack(posted) == order
    assert pack(order) == posted


@pytest.mark.parametrize("blank", get_args(Blank))
def test_every_blank_has_a_code_of_its_own(blank):
    order = Order("claim-hex", fortune="assurance").filled(blank, "x")

    assert blank_of(CODES[blank]) == blank
    assert unpack(pack(order)) == order


def test_the_fullest_order_of_keys_fits_an_id():
    structure = max(Realm(a_kingdom().campaign).rules.structures, key=len)

    assert fits(Order("build-structure", "engineering", settlement="999.999", choice=structure, lot="2E1 2E2 2E3 2E4"))
