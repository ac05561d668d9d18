"""`/army`: the kingdom's armies, and their activities."""

from collections.abc import Iterator
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot.client import Interaction
from cogs.activity_menus import continue_order, give_order
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, Suggestions, autocomplete, blank_values, suggesting
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.viewer import Viewer, look, look_as_gm
from rules.armies.army_orders import army_option
from rules.armies.commanders import TakeCommand
from rules.armies.deploy_army import DEPLOY
from rules.armies.gear import TransferGear, bar_to_transfer, gear_of
from rules.armies.offensive_gambit import EDGE, OFFENSIVE_GAMBIT
from rules.core.decisions import Option
from rules.derived.army_lookup import find_own_army, own_armies
from rules.derived.hex_lookup import find_hex
from rules.embeds.armies import army_pages, find_known_army, known_army_options
from rules.model.orders import Blank, Order

ARMY = "Which army"
SKILL = "Left out, the kingdom's best"
_BLANK_OF_OPTION: dict[str, Blank] = {
    "army": "army",
    "skill": "skill",
    "settlement": "settlement",
    "hex": "hex",
    "name": "name",
    "fortification": "detail",
    **dict.fromkeys(("type", "place", "gear", "tactic", "affliction"), "choice"),
}

army = app_commands.Group(name="army", description="The kingdom's armies")
CARDS["army"] = Card(army_pages)
CARDS["secret-army"] = Card(partial(army_pages, for_gm=True), gm=True)


def _order_so_far(activity: str, filled: Filled) -> Order:
    order = Order(activity)
    for option, text in filled.items():
        if option in _BLANK_OF_OPTION:
            order = order.filled(_BLANK_OF_OPTION[option], text)
    return order


def _legal(activity: str, blank: Blank) -> Suggestions:
    return blank_values(blank, partial(_order_so_far, activity))


def _skills(activity: str, choice: str = "") -> Suggestions:
    def order_of(filled: Filled) -> Order:
        order = _order_so_far(activity, filled)
        return order.filled("choice", order.choice or choice)

    return blank_values("skill", order_of)


def _outfitted(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (army_option(viewer.realm, it) for it in own_armies(viewer.realm) if gear_of(viewer.realm, it))


def _held_gear(viewer: Viewer, filled: Filled) -> list[Option]:
    giver = find_own_army(viewer.realm, filled.get("army", ""))
    return [Option(gear.key, gear.name) for gear in gear_of(viewer.realm, giver)]


def _takers(viewer: Viewer, filled: Filled) -> list[Option]:
    realm, giver = viewer.realm, find_own_army(viewer.realm, filled.get("army", ""))
    return [army_option(realm, it) for it in own_armies(realm) if not bar_to_transfer(realm, giver, it)]


@army.command()
@app_commands.describe(
    army="Left out, a list of them all", private="For the GM: with the enemy's secrets, for you alone"
)
@autocomplete(army=suggesting(lambda viewer, _: known_army_options(viewer.realm)))
async def show(interaction: Interaction, army: str = "", private: bool = False) -> None:
    """An army's figures, each with its sources."""
    viewer = await (look_as_gm if private else look)(interaction)
    key = find_known_army(viewer.realm, army).key if army else ""
    await show_card(interaction, "secret-army" if private else "army", key)


@army.command()
@app_commands.describe(
    type="Infantry, cavalry, skirmishers, siege, or a group's specialized army",
    name="What it is called",
    settlement="Where it is raised. Left out, the capital",
    leader="Whose Leadership activity it is. Left out, your own",
)
@autocomplete(
    type=_legal("recruit-army", "choice"),
    name=_legal("recruit-army", "name"),
    settlement=_legal("recruit-army", "settlement"),
    leader=_legal("recruit-army", "leader"),
)
async def recruit(interaction: Interaction, type: str, name: str, settlement: str = "", leader: str = "") -> None:
    """Raise an army, as a Leadership activity."""
    await give_order(interaction, Order("recruit-army", leader=leader, settlement=settlement, choice=type, name=name))


@army.command()
@app_commands.describe(army=ARMY, hex="Where it is to go", skill="Exploration, Boating or Magic. Left out, the best")
@autocomplete(army=_legal(DEPLOY, "army"), hex=_legal(DEPLOY, "hex"), skill=_legal(DEPLOY, "skill"))
async def deploy(interaction: Interaction, army: str, hex: str, skill: str = "") -> None:
    """See an army's best route to a hex, then roll to march."""
    realm = (await look(interaction)).realm  # keys, so that the order always fits the id of its Roll button
    order = Order(DEPLOY, skill, hex=find_hex(realm, hex), army=find_own_army(realm, army).key)
    await continue_order(interaction, order)


@army.command()
@app_commands.describe(
    army=ARMY, skill=SKILL, place="If its hex has several", fortification="Left out, the strongest with room"
)
@autocomplete(
    army=_legal("garrison-army", "army"),
    skill=_skills("garrison-army"),
    place=_legal("garrison-army", "choice"),
    fortification=_legal("garrison-army", "detail"),
)
async def garrison(
    interaction: Interaction, army: str, skill: str = "", place: str = "", fortification: str = ""
) -> None:
    """Fortify an army in its hex."""
    await give_order(interaction, Order("garrison-army", skill, choice=place, detail=fortification, army=army))


@army.command()
@app_commands.describe(army=ARMY, gear="What it gets", doses="Of potions. Left out, 1", skill=SKILL)
@autocomplete(army=_legal("outfit-army", "army"), gear=_legal("outfit-army", "choice"), skill=_skills("outfit-army"))
async def outfit(
    interaction: Interaction, army: str, gear: str, doses: Range[int, 1, 20] | None = None, skill: str = ""
) -> None:
    """Buy an army gear, or hand it spoils."""
    await give_order(interaction, Order("outfit-army", skill, choice=gear, amount=str(doses or ""), army=army))


@army.command()
@app_commands.describe(army=ARMY, tactic="What it learns", skill=SKILL)
@autocomplete(army=_legal("train-army", "army"), tactic=_legal("train-army", "choice"), skill=_skills("train-army"))
async def train(interaction: Interaction, army: str, tactic: str, skill: str = "") -> None:
    """Teach an army a tactic."""
    await give_order(interaction, Order("train-army", skill, choice=tactic, army=army))


@army.command()
@app_commands.describe(army=ARMY, affliction="Needed only if it has several", skill=SKILL)
@autocomplete(
    army=_legal("recover-army", "army"), affliction=_legal("recover-army", "choice"), skill=_skills("recover-army")
)
async def recover(interaction: Interaction, army: str, affliction: str = "", skill: str = "") -> None:
    """Heal an army, or ease one of its conditions."""
    await give_order(interaction, Order("recover-army", skill, choice=affliction, army=army))


@army.command()
@app_commands.describe(army=ARMY)
@autocomplete(army=_legal("disband-army", "army"))
async def disband(interaction: Interaction, army: str) -> None:
    """Send an army home for good."""
    await give_order(interaction, Order("disband-army", army=army))


@army.command()
@app_commands.describe(army=ARMY, skill="Intrigue or Warfare, to roll for an edge. Left out, there is no check")
@autocomplete(army=_legal(OFFENSIVE_GAMBIT, "army"), skill=_skills(OFFENSIVE_GAMBIT, EDGE))
async def attack(interaction: Interaction, army: str, skill: str = "") -> None:
    """Offensive Gambit: see the odds, then attack the enemy in an army's hex as the turn ends."""
    await continue_order(interaction, Order(OFFENSIVE_GAMBIT, skill, army=army))


@army.command()
@app_commands.describe(army="The one that has it", gear="What moves", to="An army in the same hex", doses="Of potions")
@autocomplete(army=suggesting(_outfitted), gear=suggesting(_held_gear), to=suggesting(_takers))
async def transfer(interaction: Interaction, army: str, gear: str, to: str, doses: Range[int, 1, 20] = 1) -> None:
    """Hand gear to another army. It takes no activity."""
    await act(interaction, TransferGear(army, gear, to, doses))


@army.command()
@app_commands.describe(army=ARMY, release="Step down instead")
@autocomplete(army=suggesting(lambda viewer, _: (army_option(viewer.realm, it) for it in own_armies(viewer.realm))))
async def command(interaction: Interaction, army: str, release: bool = False) -> None:
    """Take command of an army, to be pinged when it is up in a battle."""
    await act(interaction, TakeCommand(army, release))
