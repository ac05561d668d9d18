"""What happens by itself as a turn opens."""

from rules.effects import apply_delayed
from rules.game import Game
from rules.leaders.roles import vacancy_counts
from rules.model.modifiers import ModifierType
from rules.realm import Realm
from rules.settlements.figures import settlement_consumption
from rules.terms import Role
from rules.territory.extent import secondary_territory, size_row
from rules.territory.reshaping import places
from rules.timed import held_modifiers
from rules.tracks import change_fame, change_rp, change_unrest

Parts = list[tuple[int, str]]  # each figure, and where it comes from


def run_upkeep(game: Game) -> None:
    change_fame(game, 1, "a new turn")
    apply_delayed(game, "turn-start")
    game.section = "Unrest"
    _unrest_from_secondary_territory(game)
    _unrest_from_a_vacant_throne(game)
    game.section = "Resources"
    _roll_resource_dice(game)


def resource_dice_parts(realm: Realm, turn: int) -> Parts:
    level = realm.kingdom.level
    parts = [(level + realm.rules.tables.base_resource_dice, f"level {level}")]
    return parts + [(held.value, held.source) for held in held_modifiers(realm, ModifierType.DICE, turn)]


def consumption_parts(realm: Realm, turn: int) -> Parts:
    parts = [(settlement_consumption(realm, settlement), settlement.name) for settlement in realm.own_settlements()]
    return parts + [(held.value, held.source) for held in held_modifiers(realm, ModifierType.CONSUMPTION, turn)]


def total(parts: Parts) -> int:
    return max(0, sum(value for value, _ in parts))


def _unrest_from_secondary_territory(game: Game) -> None:
    if secondary := secondary_territory(game):
        change_unrest(game, game.rules.settings.secondary_unrest, f"secondary territory in {places(game, secondary)}")


def _unrest_from_a_vacant_throne(game: Game) -> None:
    if game.turn > 1 and vacancy_counts(game, Role.RULER):
        rolled = game.roll("1d4")
        change_unrest(game, rolled.total, f"the Ruler's role is vacant{rolled.working}")


def _roll_resource_dice(game: Game) -> None:
    rolled = game.dice.pool(total(resource_dice_parts(game, game.turn)), size_row(game).resource_die)
    change_rp(game, rolled.total, f"Resource Dice{rolled.working}")
