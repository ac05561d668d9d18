"""The text above the menus for choosing an activity and filling in its order."""

from collections import Counter
from collections.abc import Sequence

from discord import Embed

from rules.armies.deploy_army import march_lines
from rules.base.terms import Step
from rules.book.activities import BUILD
from rules.core.actor import Actor, roles_of
from rules.core.realm import Realm
from rules.council.approval import APPROVERS, Approver
from rules.derived.army_lookup import find_own_army, own_armies
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.embeds.structure import structure_gist
from rules.model.orders import Order
from rules.model.scenes import Construction
from rules.orders.allowances import allowances_text, civic_places, leadership_left, region_left
from rules.orders.army_allowance import ready_armies
from rules.orders.guidance import Guidance, prospect
from rules.orders.legal_options import activities_in_order, obstacle_to

HELD = "✋"  # marks an activity that needs approval
_MOST_OBSTACLES = 2
_FAVORED = "Two Region activities in one heartland hex use one allowance, and both take −2. Pick the first."
_EACH = "Each shows its best skill, its chance of success and what it may cost."
_WITH_BUILDING = "The list gives the best skill, chance and cost. Build Structure shows them for each structure."
_AT_ONCE = f"{bold('Picking one rolls it at once')}, unless there is more to choose. `/rules` explains each."
_PROPOSING = f"{bold('Picking one proposes it')}: it goes on the board, and nothing is spent until it is rolled."


def held_text(by: Approver) -> str:
    return f"One marked {HELD} waits for the approval of {APPROVERS[by]}."


def activities_embed(
    realm: Realm, actor: Actor, step: Step | None, like: Order, held: Sequence[bool], by: Approver
) -> Embed:
    """`held` says, for each activity listed, whether it needs the approval of `by`."""
    favored = like.favored_land
    title = "Favored Land" if favored else f"{step.label} activities" if step else "Activities"
    lines = [_FAVORED if favored else _WITH_BUILDING if step in (None, Step.CIVIC) else _EACH]
    if like.proposing:
        lines.append(_PROPOSING)
    elif all(held):
        lines.append(f"{bold(f'Picking one asks for the approval of {APPROVERS[by]}')}. Nothing is spent until then.")
    else:
        lines += [_AT_ONCE, held_text(by)] if any(held) else [_AT_ONCE]
    return paginate(title, [Block("", lines)], footer=allowances_text(realm, actor))[0]


def no_activities_text(realm: Realm, actor: Actor, step: Step | None) -> str:
    """Why a step's menu is empty. Most often its allowance is spent."""
    own = roles_of(realm, actor)
    spent = {
        Step.LEADERSHIP: own and all(leadership_left(realm, role) <= 0 for role in own),
        Step.REGION: region_left(realm) <= 0,
        Step.CIVIC: realm.own_settlements() and not civic_places(realm),
        Step.ARMY: own_armies(realm) and not ready_armies(realm),
    }
    if step and spent.get(step):
        who = "You have" if step is Step.LEADERSHIP else "The kingdom has"
        return f"{who} no {step.label} activities left. More come next turn."
    kind = f"{step.label} activity" if step else "activity"
    orders = (Order(it.key) for it in activities_in_order(realm) if step in (None, it.step))
    obstacles = Counter(filter(None, (obstacle_to(realm, actor, order) for order in orders)))
    told = [obstacle for obstacle, _ in obstacles.most_common(_MOST_OBSTACLES)]
    if len(obstacles) > len(told):
        told.append("To see what stops another, give its name to `/activity`.")
    return " ".join([f"No {kind} is open to you now.", *told])


def guidance_embed(realm: Realm, guidance: Guidance) -> Embed:
    plan, needed = guidance.plan, guidance.needed
    building = plan.activity.key == BUILD and guidance.order.choice
    about = structure_gist(realm, plan.scene.the(Construction).key) if building else [plain(plan.activity.summary)]
    if guidance.march:
        about = [*map(plain, march_lines(realm, plan))]
    lines = [*about, bold(needed.prompt if needed else prospect(realm, plan))]
    title = plan.activity.name if needed and not building else plan.title
    if needed and guidance.order.army:  # it may have been the only one that could act, and so never asked for
        title += f": {find_own_army(realm, guidance.order.army).name}"
    return paginate(title, [Block("", lines)], footer=f"The kingdom has {realm.kingdom.rp} RP.")[0]
