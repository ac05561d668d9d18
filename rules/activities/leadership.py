"""The Leadership activities within the kingdom that need code as well as their entries in the data files."""

from rules.affairs.diplomacy import groups_that
from rules.base.name_matching import clean_name, match, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Ruin, Skill
from rules.checks.check import Check
from rules.checks.totals import reckon_each
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import FOCUSED, aid_bonus
from rules.derived.known_groups import find_group, group_name
from rules.derived.leader_roles import acting_roles, find_role
from rules.engine.apply_effects import ask_the_gm, call, condition
from rules.engine.gains_and_losses import ruin_options
from rules.engine.held_modifiers import hold_modifier
from rules.engine.tracks import change_ruin_penalty
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Blank, Order
from rules.model.scenes import Mode, OfRole, OfRuin, Scene
from rules.orders.acting_leader import leader_options
from rules.orders.order import Ask, Plan, procedure, typed_extra

REPAIRED_BY = {
    Ruin.CORRUPTION: Skill.ARTS,
    Ruin.CRIME: Skill.TRADE,
    Ruin.DECAY: Skill.ENGINEERING,
    Ruin.STRIFE: Skill.INTRIGUE,
}
_AIMS = {"kingdom": "Our own kingdom", "target": "A target outside it"}
_PLACES: tuple[Blank, ...] = ("name", "settlement", "hex")
_ELSEWHERE = Option("elsewhere", "Somewhere else", "tell the GM where")


@procedure("heat")
def _add_heat(realm: Realm, order: Order, plan: Plan) -> None:
    plan.dc += realm.kingdom.affairs.heat


@procedure("fresh-approach")
def _bar_last_turns_skill(realm: Realm, order: Order, plan: Plan) -> None:
    for past in realm.kingdom.turn.previous:
        if past.activity == plan.activity.key and past.skill:
            plan.bar(past.skill, "it used that skill last turn")


def _player_leaders(realm: Realm, order: Order) -> list[Option]:
    helper = find_role(realm, order.leader) if order.leader else None
    return [option for option in leader_options(realm) if option.key != helper]


def _skills(realm: Realm, order: Order) -> list[Option]:
    return [Option(each.skill, each.skill.label) for each in reckon_each(realm, Check(tuple(Skill), 0))]


@procedure(
    "focus",
    Ask("choice", "Which leader is helped?", _player_leaders, lacking="No other player's leader is there to help."),
    Ask("skill", "With which skill?", _skills),
)
def _plan_focus(realm: Realm, order: Order, plan: Plan) -> None:
    role, skill = find_role(realm, order.choice), match_term(order.skill, Skill)
    if role is plan.scene.leader or role not in acting_roles(realm):
        raise Refusal(f"{plan.activity.name} helps another player's leader, since only they roll. Choose one of them.")
    plan.aim(about=OfRole(role))
    plan.target = f"{skill.label} for the {role.label}"


@call("focus", "that leader gets +{} circumstance on one check with that skill this turn")
def _focus(game: Game, scene: Scene, bonus: str) -> None:
    value = aid_bonus(game) if scene.activity == "focused-attention" else int(bonus)
    to = (f"leader:{scene.the(OfRole).key} {scene.skill}",)
    aid = Modifier(ModifierType.CIRCUMSTANCE, value, "Focused Attention", to, 0, game.turn, once=True, key=FOCUSED)
    hold_modifier(game, aid)


def _lacks_a_target(order: Order) -> bool:
    return not (order.group or order.name or order.hex or order.settlement)


def _aims(realm: Realm, order: Order) -> list[Option]:
    return [Option(key, label) for key, label in _AIMS.items()]


def _targets(realm: Realm, order: Order) -> list[Option]:
    return [*groups_that(lambda group: not group.pledged)(realm, order), _ELSEWHERE]


@procedure(
    "infiltration",
    Ask("choice", "Where do the spies go?", _aims, when=_lacks_a_target),
    Ask("group", "Who is spied on?", _targets, when=lambda order: order.choice == "target" and _lacks_a_target(order)),
    *(typed_extra(blank) for blank in _PLACES),
)
def _plan_infiltration(realm: Realm, order: Order, plan: Plan) -> None:
    aim = match(order.choice or "target", _AIMS, "choice")
    if aim == "kingdom":
        plan.target = realm.kingdom.name
    elif order.group and order.group != _ELSEWHERE.key:
        plan.aim(group=find_group(realm, order.group))
        plan.target = group_name(realm, plan.scene.group)
    else:
        # Kept as typed and never looked up, so that naming an unexplored place gives nothing away.
        plan.target = clean_name(order.name or order.settlement or order.hex or "a place of the players' choosing")
    plan.aim(about=Mode(aim, plan.target))


@condition("spying-abroad", "the spies have a target")
def _spies_abroad(realm: Realm, scene: Scene, _: str) -> bool:
    return scene.the(Mode).key == "target"


@call("intelligence", "the GM gives {} information about it")
def _gather_intelligence(game: Game, scene: Scene, quality: str) -> None:
    target = scene.the(Mode).target
    game.note("The spies report", f"the GM will give {quality} information about {target}")
    ask_the_gm(game, f"Give the players {quality} information about {target}.", scene)


def _ruins(realm: Realm, order: Order) -> list[Option]:
    return ruin_options(realm, rising=False)


@procedure(
    "ruin-to-repair", Ask("choice", "Which Ruin is repaired?", _ruins, lacking="The kingdom has no Ruin to repair.")
)
def _plan_repair(realm: Realm, order: Order, plan: Plan) -> None:
    ruin = match_term(order.choice, Ruin, "Ruin")
    plan.aim(about=OfRuin(ruin))
    plan.skills, plan.target = {REPAIRED_BY[ruin]: plan.activity.rank}, ruin.label


@call("ease-penalty", "its penalty shrinks by 1")
def _ease_penalty(game: Game, scene: Scene, _: str) -> None:
    if game.kingdom.ruins[ruin := scene.the(OfRuin).key].penalty:
        change_ruin_penalty(game, ruin, -1, scene.source)
