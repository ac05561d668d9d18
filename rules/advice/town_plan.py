"""What each settlement should build next, for homes, growth, the item bonuses that the kingdom uses, and variety."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from rules.advancement.usual_checks import UsualCheck, usual_checks
from rules.advice.event_dangers import HARM
from rules.advice.growth_plan import harm_of
from rules.advice.shortages import food_gap
from rules.advice.skill_odds import best_skill, skill_bonuses
from rules.base.terms import SKILL_ABILITY, Commodity, SettlementType, Skill
from rules.base.wording import counted, listed
from rules.book import rulebook
from rules.book.structures import Structure
from rules.checks.check import Check
from rules.checks.item_bonuses import bonus_in, helps_with, item_bonuses
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.blocks_and_lots import block_of
from rules.derived.control_dc import control_dc
from rules.derived.leader_roles import player_roles
from rules.derived.overcrowding import homes_needed_text
from rules.derived.settlement_figures import has_seat_of_government, is_capital, kingdom_structures
from rules.derived.skill_uses import needed_rank
from rules.engine.payments import can_afford, held
from rules.engine.tracks import storage
from rules.model.campaign import HouseRules
from rules.model.effects import Lose
from rules.model.settlements import Settlement, Site
from rules.settlements.absorbed_features import absorbable
from rules.settlements.build_costs import job_at
from rules.settlements.build_options import is_within_skill
from rules.settlements.grid_changes import crowding_from
from rules.settlements.growth import growth_goal, next_type
from rules.settlements.site_choice import empty_sites, open_lots, sites_for
from rules.settlements.site_rules import SiteChecker, site_checker
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import total

_TURNS_AHEAD = 10  # for which a lasting benefit is counted
_LEAST_MARGIN = -13  # of the bonus over the DC: any lower, and builds too often collapse
_NEW_IN_CAPITAL, _NEW_ELSEWHERE, _FOR_EACH_RP = 12.0, 6.0, 0.6
_GRANDEUR = 3.0  # for each level of a structure that is new in the capital
_HOME, _URGENT_HOME, _GROWTH, _SEAT, _LESS_FOOD, _STORE, _WALL = 12.0, 40.0, 20.0, 18.0, 8.0, 4.0, 13.0
_REPEAT, _FOR_EACH_LOT, _SPOILS_A_BLOCK = -8.0, -3.0, -7.0
_MORE_ROOM, _WORTH_NAMING = 4.0, 3.0
_PRICE = 0.7  # of an RP or a Commodity, in the rough sifting


class Merit(NamedTuple):
    worth: float
    reason: str = ""
    is_use: bool = True  # a real use is a better reason than variety, even if it is worth less


class Wish(NamedTuple):
    structure: Structure
    site: Site
    cost: Mapping[str, int]
    worth: float  # in later turns: a rehearsal adds what it does at once
    reason: str


class TownPlan(NamedTuple):
    ready: Sequence[Wish]  # the best few that the kingdom can pay for now
    saved_for: Wish | None  # a better one, which more Commodities would bring within reach


@remembered
def town_plan(realm: Realm, hex_id: str) -> TownPlan:
    ready: list[Wish] = []
    saved_for = None
    for wish in _Planner(realm, hex_id).wishes():
        if can_afford(realm, wish.cost):
            ready.append(wish)
            if len(ready) > bool(realm.kingdom.unrest):
                break
        elif not (ready or saved_for) and _is_within_reach(realm, wish.cost):
            saved_for = wish
    return TownPlan(ready, saved_for)


def crowding_text(realm: Realm, settlement: Settlement) -> str:
    lots = homes_needed_text(realm, settlement)
    return f"{settlement.name} is Overcrowded, for 1 Unrest each Upkeep, until it has {lots}."


@remembered
def buildable(realm: Realm) -> Sequence[Structure]:
    """The structures that the kingdom may build, and has fair odds of finishing."""
    bonuses, dc = skill_bonuses(realm), control_dc(realm)
    return [
        kind
        for kind in realm.rules.structures.values()
        if kind.level <= realm.kingdom.level
        and max(bonuses[skill] for skill in kind.skills or (Skill.ENGINEERING,)) - (kind.dc or dc) >= _LEAST_MARGIN
        and is_within_skill(realm, kind)
    ]


def _is_within_reach(realm: Realm, cost: Mapping[str, int]) -> bool:
    """Whether a usual turn's RP and full stores would pay for it."""
    income = total(resource_dice_parts(realm, realm.turn + 1)) * (size_row(realm).resource_die + 1) / 2
    return all(due <= (income if name == "rp" else storage(realm, Commodity(name))) for name, due in cost.items())


def _best_reason(merits: Sequence[Merit]) -> str:
    return max(merits, key=lambda merit: (merit.is_use and merit.worth >= _WORTH_NAMING, merit.worth)).reason


class _Planner:
    def __init__(self, realm: Realm, hex_id: str) -> None:
        self.realm, self.place = realm, realm.settlements[hex_id]
        self.checker: SiteChecker = site_checker(realm, hex_id)
        self.working = kingdom_structures(realm)[hex_id]
        self.standing = Counter(kind.key for kind in self.working)
        self.is_capital = is_capital(realm, self.place)
        self.open_blocks = sorted({block_of(lot) for lot in open_lots(realm, self.place)})

    def wishes(self) -> Iterator[Wish]:
        """Best first. A site is sought only as each is asked for, since that is the slow part."""
        merits = {kind.key: list(self._merits(kind)) for kind in buildable(self.realm) if self._may_fit(kind)}
        kinds = self.realm.rules.structures
        promise = {key: sum(it.worth for it in found) + self._at_once(kinds[key]) for key, found in merits.items()}
        for key in sorted(promise, key=lambda key: -promise[key]):
            if promise[key] + (_GROWTH if self._can_grow else 0) <= 0:
                return
            if site := self._site_for(kinds[key]):
                found = [*merits[key], *self._merits_of_site(site)]
                cost = job_at(self.checker, kinds[key], site).cost
                yield Wish(kinds[key], site, cost, sum(it.worth for it in found), _best_reason(found))

    @cached_property
    def _can_grow(self) -> bool:
        return self.checker.is_at_limit and not self.checker.growth_obstacle

    @cached_property
    def _homes_for_a_block(self) -> int:
        """A new block needs a home. The one that makes a city may bring a second block with it."""
        makes_city = self.checker.is_at_limit and next_type(self.place) is SettlementType.CITY
        return 2 if makes_city and absorbable(self.realm, self.place.hex) else 1

    def _may_fit(self, kind: Structure) -> bool:
        if not kind.lots:
            return bool(self.place.buildings) and (bool(kind.border) or kind.key not in self.standing)
        if kind.shuns_homes and self.place.type is SettlementType.VILLAGE:
            return False
        return bool(self.open_blocks) or self._can_grow or self._upgrades(kind)

    def _upgrades(self, kind: Structure) -> bool:
        """An upgrade adds no lot, so it is no way to gain a home, and is only for a kind that is new here."""
        if kind.key in self.standing or (kind.is_residential and self.checker.spare_homes < self._homes_for_a_block):
            return False
        return any(key in self.standing for key in kind.upgrade_from)

    def _site_for(self, kind: Structure) -> Site | None:
        """Blocks in use are filled before a new one is opened. No site may leave the settlement short of homes."""
        checker = self.checker
        sites: Iterator[Site] = iter(())
        if kind.lots:
            empty = sorted(empty_sites(checker, kind, self.open_blocks), key=checker.opens_block)
            sites = (site for site in empty if not checker.obstacle(kind, site))
        if not kind.lots or self._upgrades(kind) or (self._can_grow and not self.open_blocks):
            sites = chain(sites, sites_for(checker, kind))
        spare = checker.spare_homes + (kind.lots if kind.is_residential else 0)
        for site in sites:
            if checker.building_on(site) and not self._upgrades(kind):
                continue
            is_new_block = checker.opens_block(site) or (site.lots and not checker.in_use)
            if not (is_new_block and spare < self._homes_for_a_block) and not crowding_from(checker, kind, site):
                return site
        return None

    def _at_once(self, kind: Structure) -> float:
        """A rough guess at what a rehearsal will find: the price, and any Unrest or Ruin."""
        worth = -_PRICE * (sum(kind.cost.values()) + kind.lumber_or_stone) - 10 * len(harm_of(kind))
        if self.realm.kingdom.unrest and kind.key not in self.realm.kingdom.turn.built:
            worth += sum(HARM.get(it.track, 0) for it in kind.one_off_effects if isinstance(it, Lose))
        return worth

    def _merits(self, kind: Structure) -> Iterator[Merit]:
        realm, name = self.realm, self.place.name
        yield Merit(_FOR_EACH_LOT * max(0, kind.lots - 1) + (_SPOILS_A_BLOCK if kind.shuns_homes else 0))
        if kind.key in self.standing:
            yield self._repeat(kind)
        elif not (harm_of(kind) or self._is_outgrown(kind)):
            if not kind.shuns_homes:  # nobody wants one for its own sake
                worth = _NEW_IN_CAPITAL + _GRANDEUR * kind.level if self.is_capital else _NEW_ELSEWHERE
                reason = f"{name} has no {kind.name} yet. {kind.summary}".strip()
                yield Merit(worth + _FOR_EACH_RP * kind.cost.get("rp", 0), reason, is_use=False)
            yield from self._comforts(kind)
        if kind.is_residential and self.checker.spare_homes < 0:
            yield Merit(_URGENT_HOME, crowding_text(realm, self.place))
        elif kind.is_residential and self.checker.spare_homes < self._homes_for_a_block:
            yield Merit(_HOME, f"{name} needs another home before it opens a block.")
        if kind.seat and self.is_capital and not has_seat_of_government(realm) and (roles := player_roles(realm)):
            reason = f"A seat of government gives {counted(len(roles), 'leader')} 1 more Leadership activity a turn."
            yield Merit(_SEAT * len(roles), reason)
        if kind.item_bonus:
            yield self._item_bonus(kind)

    def _repeat(self, kind: Structure) -> Merit:
        """A town wants many plain homes and a wall all round, but seldom two of anything else."""
        if kind.border == "wall" and self.is_capital:
            return Merit(_WALL, f"{self.place.name} has a border with no {kind.name}.")
        is_plain_home = kind.is_residential and kind.level <= 1 and not kind.item_bonus
        return Merit(0 if is_plain_home else _REPEAT * self.standing[kind.key])

    def _is_outgrown(self, kind: Structure) -> bool:
        """Whether a structure that it can be upgraded to already stands here."""
        return any(kind.key in other.upgrade_from for other in self.working) and not kind.is_residential

    def _comforts(self, kind: Structure) -> Iterator[Merit]:
        if kind.consumption < 0 and not kind.consumption_needs_water:
            yield Merit(_LESS_FOOD, f"It lowers the Consumption of {self.place.name} by {-kind.consumption}.")
        goods = (it for it in kind.storage if it is not Commodity.FOOD)
        if full := [it.label for it in goods if held(self.realm, it) >= storage(self.realm, it)]:
            yield Merit(_MORE_ROOM, f"The stores of {listed(full)} are full, and it adds room.")
        if kind.store and not any(other.store for other in self.working):
            yield Merit(_STORE, f"With no store, {self.place.name} sells goods of a lower level.")

    def _merits_of_site(self, site: Site) -> Iterator[Merit]:
        if self._can_grow and ((site.side and site.lots) or self.checker.opens_block(site)):
            worth = _GROWTH if food_gap(self.realm) <= 0 else -_GROWTH  # a larger settlement eats more
            yield Merit(worth, f"With this, {self.place.name} will {growth_goal(self.place)}.")

    def _item_bonus(self, kind: Structure) -> Merit:
        """Counts only what it adds to the bonus that the kingdom has already, with the skill that it would use."""
        realm, worths = self.realm, Counter[str]()
        # Any one settlement meets only a share of the events.
        turns = _TURNS_AHEAD / (1 + len(realm.own_settlements())) if kind.bonus_only_here else _TURNS_AHEAD
        for check in _checks_helped(realm.campaign.house_rules, realm.kingdom.level, kind.key):
            skill = best_skill(realm, check.skills)
            tags = check.tags | {skill, SKILL_ABILITY[skill]}
            if realm.kingdom.rank(skill).steps < needed_rank(realm, check.rank).steps or not helps_with(kind, tags):
                continue
            if kind.bonus_only_here:
                had = bonus_in(realm, self.place, self.working, tags)
            else:
                had = _bonus_held(realm, skill, check.tags)
            if (given := bonus_in(realm, self.place, [*self.working, kind], tags)) > had:
                margin = skill_bonuses(realm)[skill] - control_dc(realm)
                key = next((tag for tag in check.tags if tag in realm.rules.activities), "")
                name = realm.rules.activities[key].name if key else f"events in {self.place.name}"
                worths[name] += round(turns * (check.worth(margin + given) - check.worth(margin + had)))
        names = [name for name, worth in worths.most_common(2) if worth > 0]
        return Merit(worths.total(), f"It raises the item bonus on {listed(names)}.")


@remembered
def _bonus_held(realm: Realm, skill: Skill, tags: frozenset[str]) -> int:
    return max((bonus.value for bonus in item_bonuses(realm, Check((skill,), 0, tags))), default=0)


@lru_cache(maxsize=1024)
def _checks_helped(house_rules: HouseRules, level: int, key: str) -> Sequence[UsualCheck]:
    """Of a bonus that stays in its settlement, only the lasting events that can happen there are worth counting."""
    kind = rulebook(house_rules).structures[key]
    return [
        check
        for check in usual_checks(house_rules, level)
        if helps_with(kind, check.tags.union(check.skills, map(SKILL_ABILITY.__getitem__, check.skills)))
        and (not kind.bonus_only_here or check.tags >= {"settlement", "continuous"})
    ]
