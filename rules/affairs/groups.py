"""The groups that the kingdom deals with. Each explored freehold is one too, with its hex for a key."""

from msgspec.structs import replace

from rules.advancement.milestones import earn_milestone
from rules.checks.check import control_dc
from rules.decisions import Option
from rules.describing import lock_duration
from rules.effects import call
from rules.game import Game
from rules.model.affairs import Group
from rules.model.effects import Scene
from rules.naming import match
from rules.realm import Realm
from rules.refusal import Refusal
from rules.remembering import remembered
from rules.territory.danger import danger_text
from rules.territory.finding import numbered_hex
from rules.timed import TAG_WORDS, end_modifiers

PLEDGE = "pledge-of-fealty"
NO_GROUPS = "The kingdom knows of no freehold or group. The GM adds one with `/gm group`."


@remembered
def known_groups(realm: Realm) -> dict[str, Group]:
    """To read. Change a group through `kept_group`."""
    kept = realm.kingdom.affairs.groups
    groups = {key: group for key, group in kept.items() if not is_freehold(key)}
    for hex_id, place in realm.settlements.items():
        if place.freehold and realm.hexes[hex_id].explored:
            dealings = kept.get(hex_id) or Group("")
            groups[hex_id] = replace(dealings, name=place.name, hex=hex_id, negotiation_dc=place.negotiation_dc)
    return groups


def is_freehold(key: str) -> bool:
    return "." in key


def kept_group(game: Game, key: str) -> Group:
    """A freehold gets a record of its own only once there is something to remember."""
    return game.kingdom.affairs.groups.setdefault(key, known_groups(game)[key])


def find_group(realm: Realm, typed: str) -> str:
    groups = known_groups(realm)
    if not groups:
        raise Refusal(NO_GROUPS)
    key = typed if typed in groups else numbered_hex(realm, typed)
    return key if key in groups else match(typed, {key: group.name for key, group in groups.items()}, "group")


def group_name(realm: Realm, key: str) -> str:
    group = known_groups(realm).get(key) or realm.kingdom.affairs.groups.get(key)
    return group.name if group else "a group now gone"


def negotiation_dc(realm: Realm, key: str) -> int:
    return known_groups(realm)[key].negotiation_dc or control_dc(realm)


def standing(group: Group) -> list[str]:
    marks = {
        "pledged": group.pledged,
        "at war": group.at_war,
        "relations": group.relations,
        "trade agreement": group.trade_agreement,
    }
    return [word for word, holds in marks.items() if holds]


def group_option(key: str, group: Group) -> Option:
    kind = "freehold" if is_freehold(key) else "nation" if group.nation else "group"
    return Option(key, group.name, " · ".join([kind, *standing(group)]))


def bar_to_pledging(realm: Realm, key: str) -> str:
    """Why this group can't be asked for a Pledge of Fealty, however able the kingdom is, or ""."""
    group = known_groups(realm)[key]
    if group.nation:
        return f"{group.name} answers to a nation, and so can't pledge. Send Diplomatic Envoy instead."
    if is_freehold(key) and not realm.holds(key) and (danger := danger_text(realm, key)):
        return f"{danger} Until then it can't pledge."
    return ""


def freehold_standing(realm: Realm, hex_id: str) -> str:
    """What a card or a result says of an explored freehold's prospects."""
    if not realm.founded or hex_id not in known_groups(realm):
        return "It gives the kingdom nothing."
    if bar := bar_to_pledging(realm, hex_id):
        return f"It gives the kingdom nothing. {bar}"
    for lock in realm.kingdom.locks:
        if lock.activity == PLEDGE and lock.only in ("", hex_id):
            return f"It gives the kingdom nothing, and its Pledge of Fealty is barred {lock_duration(lock)}."
    return "It gives the kingdom nothing until it joins by `/settlement pledge`."


def is_at_war(realm: Realm) -> bool:
    return realm.kingdom.affairs.at_war or any(group.at_war for group in known_groups(realm).values())


def establish_relations(game: Game, key: str, why: str) -> None:
    if key in known_groups(game):
        kept_group(game, key).relations = True
        game.note(f"Diplomatic relations with {group_name(game, key)}", why)
        envoys = (f"send-diplomatic-envoy group:{key}",)
        end_modifiers(game, lambda modifier: modifier.to == envoys, "relations are restored")
        earn_milestone(game, "relations")


def make_trade_agreement(game: Game, key: str, why: str) -> None:
    if key in known_groups(game):
        kept_group(game, key).trade_agreement = True
        game.note(f"A trade agreement with {group_name(game, key)}", why)
        earn_milestone(game, "trade-agreement")


def end_trade_agreement(game: Game, key: str, why: str) -> None:
    if key in known_groups(game) and (group := kept_group(game, key)).trade_agreement:
        group.trade_agreement = False
        game.note(f"The trade agreement with {group_name(game, key)} ends", why)


def end_relations(game: Game, key: str, why: str) -> None:
    """A trade agreement ends with them."""
    end_trade_agreement(game, key, why)
    if key in known_groups(game) and (group := kept_group(game, key)).relations:
        group.relations = False
        game.note(f"Diplomatic relations with {group_name(game, key)} end", why)


@call("relations", "diplomatic relations begin")
def _begin_relations(game: Game, scene: Scene, _: str) -> None:
    establish_relations(game, scene.group, scene.source)


@call("trade-agreement", "a trade agreement is made")
def _make_agreement(game: Game, scene: Scene, _: str) -> None:
    make_trade_agreement(game, scene.group, scene.source)


TAG_WORDS.add("group")(group_name)
