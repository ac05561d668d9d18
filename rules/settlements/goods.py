"""The level of the goods for sale in a settlement."""

from collections import Counter

from rules.book.structures import Goods
from rules.core.realm import Realm
from rules.derived.feat_benefits import has_feat
from rules.derived.settlement_figures import settlement_level, working_structures
from rules.model.settlements import Settlement

MAGICAL = (Goods.ARCANE, Goods.DIVINE, Goods.OCCULT, Goods.PRIMAL, Goods.LUXURY)


def has_store(realm: Realm, settlement: Settlement) -> bool:
    return any(structure.store for structure in working_structures(realm, settlement))


def goods_levels(realm: Realm, settlement: Settlement) -> dict[Goods, int]:
    """`Goods.ALL` has the level of anything that no shop improves.

    Copies of a shop add up. Of different shops that cover an item the best counts, and those for all goods come on top.
    """
    copies = Counter((kind.key, kind.shop) for kind in working_structures(realm, settlement) if kind.shop)
    bonuses = [(shop.goods, min(shop.most, shop.levels * count)) for (_, shop), count in copies.items()]
    penalty = 0 if has_store(realm, settlement) else realm.rules.settlements.no_store_penalty
    usual = max(0, settlement_level(realm, settlement) - penalty)
    usual += sum(bonus for goods, bonus in bonuses if goods is Goods.ALL)
    refined = not settlement.freehold and has_feat(realm, "quality-of-life")
    return {
        goods: usual
        + max((bonus for sold, bonus in bonuses if _covers(sold, goods)), default=0)
        + (refined and _covers(Goods.MAGIC, goods))
        for goods in Goods
    }


def _covers(sold: Goods, goods: Goods) -> bool:
    return sold is not Goods.ALL and (sold is goods or (sold is Goods.MAGIC and goods in MAGICAL))
