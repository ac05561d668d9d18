import pytest

from rules.book.structures import Goods
from rules.model.progress import TakenFeat
from rules.settlements.goods import goods_levels
from tests.support.settlements import a_town, builders, capital, stand


def above_level(game, structures):
    """For a town of level 4, each kind of goods that differs from the rest."""
    for structure, lot in zip(structures.split(), ("B1", "B2", "D1", "D3", "F2", "F4"), strict=False):
        stand(game, structure, lot)
    levels = goods_levels(game.realm, capital(game))
    return {goods: level - 4 for goods, level in levels.items() if goods is Goods.ALL or level != levels[Goods.ALL]}


MAGIC = dict.fromkeys(["magic", "arcane", "divine", "occult", "primal", "luxury"], 1)


@pytest.mark.parametrize(
    ("structures", "levels"),
    [
        ("", {"all": -2}),
        ("general-store", {"all": 0}),
        ("general-store illicit-market alchemy-laboratory", {"all": 1, "alchemical": 2}),
        ("general-store arcanists-tower", {"all": 0, "arcane": 1}),
        ("marketplace shrine shrine shrine shrine", {"all": 0, "divine": 3}),
        ("marketplace shrine temple", {"all": 0, "divine": 1}),
        ("marketplace magic-shop occult-shop shrine", {"all": 0, **MAGIC}),
        ("marketplace waterfront waterfront illicit-market", {"all": 2}),
    ],
)
def test_goods_follow_the_settlements_level_and_its_shops(structures, levels):
    assert above_level(a_town(), structures) == levels


def test_goods_never_fall_below_level_0():
    game = builders()

    assert set(goods_levels(game.realm, capital(game)).values()) == {0}


def test_quality_of_life_raises_magic_items():
    game = a_town()
    game.kingdom.progress.feats.append(TakenFeat("quality-of-life"))

    assert above_level(game, "general-store") == {"all": 0, **MAGIC}
