"""Gold passing between the leaders and the kingdom: Tap Treasury and Capital Investment."""

from rules.activities.commerce import read_amount
from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Ruin
from rules.book.entry import figure_at
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.settlement_figures import structure_of
from rules.engine.apply_effects import ask_the_gm, call
from rules.engine.gains_and_losses import shift
from rules.engine.tracks import change_ruin
from rules.model.effects import Call, Gain
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Mode, Scene
from rules.model.settlements import Condition
from rules.orders.order import Ask, Plan, procedure, typed_extra

MOST_GP = 1_000_000
_PURPOSES = {"purse": "A purse for the leaders", "event": "Funds for an event"}
_MODES = {"invest": "Invest for RP now", "next-turn": "Invest for RP next turn", "repay": "Repay the treasury"}
_DEFERRED = Mode("next-turn")


def purse(realm: Realm) -> int:
    return figure_at(realm.rules.activities["tap-treasury"].gp, realm.kingdom.level, 0)


def _purposes(realm: Realm, order: Order) -> list[Option]:
    return [Option(key, label, f"{purse(realm)} gp") for key, label in _PURPOSES.items()]


@procedure("withdrawal", Ask("choice", "What are the funds for?", _purposes, optional=True))
def _plan_withdrawal(realm: Realm, order: Order, plan: Plan) -> None:
    plan.aim(about=Mode(match(order.choice or "purse", _PURPOSES, "purpose")))
    plan.target = f"{purse(realm)} gp"
    if debt := realm.kingdom.affairs.debt:
        plan.modifiers.append(Modifier(ModifierType.DEGREE, -2, f"{debt} gp owed to the treasury"))


@call("withdraw", "the funds are taken, and owed to the treasury")
def _withdraw(game: Game, scene: Scene, _: str) -> None:
    affairs, gold = game.kingdom.affairs, purse(game)
    game.note(f"{_PURPOSES[scene.the(Mode).key]}: {gold} gp", scene.source)
    affairs.debt += gold
    why = "Tap Treasury comes out two degrees worse until Capital Investment repays it"
    game.note_change("Debt in gp", affairs.debt - gold, affairs.debt, why)
    if scene.about == Mode("event"):
        ask_the_gm(game, f"The leaders raised {gold} gp for an event. Say what it pays for.", scene)


def _modes(realm: Realm, order: Order) -> list[Option]:
    gold = dict.fromkeys(_MODES, purse(realm)) | {"repay": realm.kingdom.affairs.debt}
    return [Option(key, label, f"{gold[key]} gp of the leader's own") for key, label in _MODES.items() if gold[key]]


@procedure("investment", Ask("choice", "What does the leader do with the gold?", _modes), typed_extra("amount"))
def _plan_investment(realm: Realm, order: Order, plan: Plan) -> None:
    banks = [it for settlement in realm.own_settlements() for it in settlement.buildings if it.structure == "bank"]
    in_capital = realm.rules.variants.capital_investment_in_capital and realm.kingdom.capital
    if not in_capital and not any(bank.condition is Condition.WORKING for bank in banks):
        level = structure_of(realm, "bank").level
        way = "Build one with `/settlement build`."
        if banks:
            way = "The kingdom's own is out of use."
        elif realm.kingdom.level < level:
            way = f"The kingdom can build one from level {level}."
        raise Refusal(f"Capital Investment needs a working Bank in a settlement. {way}")
    mode, debt = match(order.choice, _MODES, "choice"), realm.kingdom.affairs.debt
    plan.aim(about=Mode(mode))
    if mode == "repay":
        if not debt:
            raise Refusal("The leaders owe the treasury nothing. Choose to invest instead.")
        plan.outcome, plan.target = (Call("repay"),), f"{debt} gp repaid"
        return
    gold = read_amount(order.amount, MOST_GP) if order.amount else purse(realm)
    plan.target = f"{gold} gp of the leader's own"
    if gold < purse(realm):
        plan.warnings.append(f"An investment of less than {purse(realm)} gp is a critical failure, with no roll.")
        plan.outcome, plan.degree = plan.activity.outcomes.critical_failure, Degree.CRITICAL_FAILURE


@call("repay", "the debt to the treasury is repaid")
def _repay(game: Game, scene: Scene, _: str) -> None:
    before, game.kingdom.affairs.debt = game.kingdom.affairs.debt, 0
    game.note_change("Debt in gp", before, 0, "repaid from the leaders' own gold")


@call("returns", "RP +{}, now or next turn")
def _take_returns(game: Game, scene: Scene, amount: str) -> None:
    shift(game, Gain("rp", amount, next_turn=scene.about == _DEFERRED), scene)


@call("tainted-returns", "one roll of {} added to both RP and Crime")
def _take_tainted_returns(game: Game, scene: Scene, amount: str) -> None:
    rolled = game.roll(amount)
    why = rolled.after(scene.source)
    shift(game, Gain("rp", rolled.total, next_turn=scene.about == _DEFERRED), Scene(str(why)))
    change_ruin(game, Ruin.CRIME, rolled.total, why)
