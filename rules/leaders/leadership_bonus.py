"""Entering a leader's Leadership bonus, and picking the specialties that feats give them."""

from typing import ClassVar

from rules.advancement.recommended_picks import recommended_skills
from rules.base.refusal import NothingChanges, Refusal
from rules.base.terms import SKILL_ABILITY, Role, Skill, Who
from rules.base.wording import listed, signed
from rules.core.action import Action
from rules.core.actor import roles_of
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.leader_roles import find_role, holder_of, leader_text, own_seat
from rules.derived.leadership_bonus import extra_specialties, extra_specialties_allowed, leadership_bonus, specialties
from rules.derived.skill_uses import with_uses
from rules.model.decisions import Decision
from rules.model.leaders import MAX_BONUS, MAX_NPC_LEVEL, NpcKind
from rules.model.report import Placement
from rules.model.scenes import OfRole, Scene

SPECIALTY = "specialty"


def how_to_reckon(realm: Realm, role: Role) -> str:
    skills = listed(realm.rules.role_skills[role].character_skills, most=20)
    return f"the character's second-best rank among {skills}, counting only the best Lore"


class SetLeadershipBonus(Action, frozen=True, stored_as="SetLeadershipBonus"):
    """A player enters their own leader's bonus. The GM enters anyone's, or an NPC's level and kind in its place."""

    who: ClassVar[Who] = Who.PLAYERS
    role: str = ""  # by default, the member's own
    bonus: int | None = None
    level: int | None = None
    kind: NpcKind | None = None

    def apply(self, game: Game) -> None:
        if not game.rules.leadership.own_bonuses:
            raise Refusal("This table has no Leadership bonuses. The GM turns them on in `/gm rules`, under Leaders.")
        role = self._role(game)
        leader, before = holder_of(game, role), leadership_bonus(game, role)
        self._require_figures(game, role)
        held = leader.bonus, leader.level, leader.kind
        leader.bonus, leader.kind = self.bonus, self.kind or leader.kind
        leader.level = leader.level if self.level is None else self.level
        if held == (leader.bonus, leader.level, leader.kind):
            raise NothingChanges(f"{leader_text(game, role)} has that already. `/leader show` has every bonus.")
        game.report.title = f"The {role.label}'s Leadership bonus"
        game.report.placement = Placement.EDITS
        why = f"a {leader.kind} NPC of level {leader.level}" if self.bonus is None else f"entered by {game.actor.name}"
        game.note_change(leader_text(game, role), signed(before), signed(leadership_bonus(game, role)), why)

    def _role(self, game: Game) -> Role:
        own = roles_of(game, game.actor)
        if not (self.role or own):
            raise Refusal("Whose bonus is it? Give the role option.")
        role = find_role(game, self.role) if self.role else own[0]
        if role not in own and not game.actor.gm:
            raise Refusal(f"Only the GM, or whoever plays the {role.label}, can enter that bonus.")
        return role

    def _require_figures(self, realm: Realm, role: Role) -> None:
        is_by_level = self.level is not None or self.kind is not None
        if is_by_level and self.bonus is not None:
            raise Refusal("An NPC's level and kind decide their bonus. Give either those or the bonus.")
        if is_by_level and own_seat(holder_of(realm, role)) is not None:
            raise Refusal(f"Level and kind are for NPCs. Give the bonus, from {how_to_reckon(realm, role)}.")
        if not is_by_level and self.bonus is None:
            raise Refusal(f"Give the bonus, from {how_to_reckon(realm, role)}. For an NPC, give their level.")
        if not (0 <= (self.bonus or 0) <= MAX_BONUS and 0 <= (self.level or 0) <= MAX_NPC_LEVEL):
            raise Refusal(f"A Leadership bonus is from 0 to {MAX_BONUS}, and a level from 0 to {MAX_NPC_LEVEL}.")


def ask_for_specialties(game: Game) -> None:
    """Asks each leader who has a specialty to pick, whether a feat, a higher bonus or a new role brought it."""
    if not game.rules.leadership.own_bonuses:
        return
    decisions = game.campaign.decisions
    # A question goes to whoever plays the role now.
    decisions[:] = [
        it for it in decisions if it.kind != SPECIALTY or it.role == _picker(game, it.scene.the(OfRole).key)
    ]
    asked = {decision.scene.the(OfRole).key for decision in decisions if decision.kind == SPECIALTY}
    for role in Role:
        if role not in asked and _has_a_pick(game, role):
            prompt = f"Which skill becomes a specialty of the {role.label}?"
            scene = Scene("A new specialty", about=OfRole(role))
            ask(game, Decision(SPECIALTY, prompt, scene, role=_picker(game, role), lasting=True))


def specialty_options(realm: Realm, role: Role) -> list[Option]:
    """The skills that aren't yet the leader's specialties, the kingdom's best first."""
    held, rank = specialties(realm, role), realm.kingdom.rank
    skills = recommended_skills(realm, (skill for skill in Skill if skill not in held))
    return [
        Option(skill, skill.label, with_uses(realm, skill, f"{SKILL_ABILITY[skill].label}, {rank(skill)}"))
        for skill in sorted(skills, key=lambda skill: -rank(skill).steps)
    ]


def _picker(realm: Realm, role: Role) -> Role | None:
    """Any player may pick for an NPC."""
    leader = realm.kingdom.leaders.get(role)
    return role if leader and leader.player is not None else None


def _has_a_pick(realm: Realm, role: Role) -> bool:
    return len(extra_specialties(realm, role)) < extra_specialties_allowed(realm, role)


def _options(realm: Realm, decision: Decision) -> list[Option]:
    role = decision.scene.the(OfRole).key
    return specialty_options(realm, role) if _has_a_pick(realm, role) else []


@question(SPECIALTY, _options)
def _pick(game: Game, decision: Decision, key: str) -> None:
    role = decision.scene.the(OfRole).key
    game.kingdom.leaders[role].specialties = (*extra_specialties(game, role), Skill(key))
    bonus = signed(leadership_bonus(game, role))
    game.note(f"{Skill(key).label} is a specialty of {leader_text(game, role)}", f"it gets their whole {bonus}")
