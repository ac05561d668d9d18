"""Retraining a specialty that a feat gave a leader."""

from contextlib import suppress

from rules.advancement.retrain import RETRAIN, require_open_to_retrain
from rules.base.name_matching import match, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Skill
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.derived.leadership_bonus import extra_specialties, specialties
from rules.engine.apply_effects import call
from rules.leaders.leadership_bonus import specialty_options
from rules.model.orders import Order
from rules.model.scenes import Exchange, Scene
from rules.orders.order import Ask, Plan, procedure

_NOTHING = "No leader has a specialty from a feat, and a role's own can't be given up."


def _picked(realm: Realm) -> dict[str, tuple[Role, Skill]]:
    return {f"{role}-{skill}": (role, skill) for role in Role for skill in extra_specialties(realm, role)}


def _old_options(realm: Realm, order: Order) -> list[Option]:
    return [Option(key, f"{role.label}'s {skill.label}") for key, (role, skill) in _picked(realm).items()]


def _find_old(realm: Realm, order: Order) -> tuple[Role, Skill]:
    picked, names = _picked(realm), {option.key: option.label for option in _old_options(realm, order)}
    if not picked:
        raise Refusal(_NOTHING)
    return picked[order.choice if order.choice in picked else match(order.choice, names, "specialty from a feat")]


def _new_options(realm: Realm, order: Order) -> list[Option]:
    with suppress(Refusal):
        return specialty_options(realm, _find_old(realm, order)[0])
    return []


@procedure(
    "specialty-swap",
    Ask("choice", "Which specialty is given up?", _old_options, lacking=_NOTHING),
    Ask("skill", "Which skill takes its place?", _new_options, lacking=_NOTHING),
)
def _plan_swap(realm: Realm, order: Order, plan: Plan) -> None:
    require_open_to_retrain(realm)
    (role, old), new = _find_old(realm, order), match_term(order.skill, Skill)
    if role is not plan.scene.leader and realm.kingdom.leaders[role].player is not None:
        raise Refusal(f"Only {leader_text(realm, role)} can retrain that specialty. Choose your own, or an NPC's.")
    if new in specialties(realm, role):
        raise Refusal(f"{new.label} is a specialty of the {role.label} already. Choose another skill.")
    plan.tags.add(RETRAIN)
    plan.aim(about=Exchange("specialty", old, new, role=role))
    plan.target = f"{old.label} into {new.label}"


@call("swap-specialty", "the swap is made")
def _swap(game: Game, scene: Scene, _: str) -> None:
    swap = scene.the(Exchange)
    assert swap.role
    leader, old, new = game.kingdom.leaders[swap.role], Skill(swap.old), Skill(swap.new)
    leader.specialties = tuple(new if skill is old else skill for skill in leader.specialties)
    game.note_change(f"The {swap.role.label}'s specialty", old.label, new.label, scene.source)
