from hypothesis import given
from hypothesis import strategies as st

from cogs.kit.order_ids import fits, pack, unpack
from rules.core.realm import Realm
from rules.orders.order import FORTUNE_KEYS, Order
from tests.support.kingdoms import a_kingdom

TEXT = st.text("a4.;|%3Bé ", max_size=8)


@given(st.builds(Order, TEXT, hex=TEXT, name=TEXT, fortune=st.sampled_from(FORTUNE_KEYS), favored_land=st.booleans()))
def test_any_order_comes_back_from_an_id_as_it_went_in(order):
    assert "|" not in pack(order)
    assert unpack(pack(order)) == order


def test_the_fullest_order_of_keys_fits_an_id():
    structure = max(Realm(a_kingdom().campaign).rules.structures, key=len)

    assert fits(Order("build-structure", "engineering", settlement="999.999", choice=structure, lot="2E1 2E2 2E3 2E4"))
