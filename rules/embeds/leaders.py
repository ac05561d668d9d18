"""The card that lists the eight roles and their holders."""

from rules.base.terms import Role, Skill
from rules.base.wording import listed, signed
from rules.checks.modifier_sources import invested_bonus, invested_modifier, vacancy_modifier
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.derived.leader_roles import CIVIL_SERVICE, is_serving, own_seat, vacancy_counts
from rules.derived.leadership_bonus import leadership_bonus, specialties
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.held_modifiers import modifier_text
from rules.model.leaders import Leader


def leader_pages(realm: Realm) -> Pages:
    lines = [line for role in Role for line in _role_lines(realm, role)]
    footer = "⭐ invested · /leader appoint rolls New Leadership · the GM has /leader assign"
    return paginate(f"The leaders of {realm.kingdom.name}", [Block("", lines)], footer=footer)


def _role_lines(realm: Realm, role: Role) -> list[str]:
    leader, invested = realm.kingdom.leaders.get(role), role in realm.kingdom.invested
    holder = "vacant" if leader is None else plain(_marked_name(leader))
    remarks = _troubles(leader, realm.turn) if leader else []
    if leader and realm.rules.leadership.own_bonuses:
        remarks.append(_own_bonus(realm, role, leader))
    elif invested and is_serving(leader, realm.turn):
        remarks.append(modifier_text(realm, invested_modifier(realm, role, invested_bonus(realm))))
    if vacancy_counts(realm, role):
        remarks.append(modifier_text(realm, vacancy_modifier(realm, role)))
        if role is Role.RULER:
            remarks.append("a higher Control DC, and Unrest each turn")
    if role in picks_of(realm, CIVIL_SERVICE):
        remarks.append("Civil Service: no vacancy penalty")
    return [f"{bold(role.label)}: {holder}{' ⭐' if invested else ''}", *(f"> {plain(remark)}" for remark in remarks)]


def _own_bonus(realm: Realm, role: Role, leader: Leader) -> str:
    bonus, skills = (
        leadership_bonus(realm, role),
        listed((it.label for it in specialties(realm, role)), most=len(Skill)),
    )
    if leader.bonus is None and own_seat(leader) is not None:
        return f"No Leadership bonus yet: enter it with /leader bonus. Specialties: {skills or 'none'}"
    whence = f" ({leader.kind}, level {leader.level})" if leader.bonus is None else ""
    return f"Leadership {signed(bonus)}{whence} on {skills or 'no skill'}; {signed(bonus // 2)} on the rest"


def _marked_name(leader: Leader) -> str:
    if leader.companion:
        return f"{leader.name} (a player's companion)"
    unmarked_npc = leader.player is None and "NPC" not in leader.name.split()
    return f"{leader.name} (NPC)" if unmarked_npc else leader.name


def _troubles(leader: Leader, turn: int) -> list[str]:
    troubles = ["rejected by the people"] if leader.rejected else []
    if leader.probation_since is not None:
        troubles.append("on probation: −1 circumstance on their activities")
    dated = {
        "out of the role through turn": leader.absent_through,
        "missed downtime: vacant in turn": leader.idle_in,
        "missed downtime: one activity fewer in turn": leader.activities_lost_in,
        "new to the role: one activity fewer in turn": leader.appointed_in,
    }
    return troubles + [f"{text} {when}" for text, when in dated.items() if when is not None and when >= turn]
