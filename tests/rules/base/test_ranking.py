from hypothesis import given
from hypothesis import strategies as st

from rules.base.ranking import best_first


@given(st.lists(st.tuples(st.integers(0, 3), st.integers())))
def test_it_gives_the_order_of_a_stable_sort(items):
    assert list(best_first(items, lambda item: item[0])) == sorted(items, key=lambda item: item[0])


def test_it_looks_no_further_than_the_first_with_no_drawback():
    items = iter([2, 1, 0, 3])

    assert next(best_first(items, int)) == 0
    assert list(items) == [3]
