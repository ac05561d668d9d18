"""A kingdom in which every event can happen, and short ways to start and face one."""

from rules.base.terms import Degree
from rules.core.decisions import Answer, pressing_decisions
from rules.events.resolution import RESOLVE
from rules.gm.events import StartEvent
from rules.model.affairs import Group
from rules.model.settlements import Building
from tests.support.kingdoms import GM, a_kingdom, pages_of

CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE = reversed(Degree)
ELMFORD, FARM, WILDS = "4.5", "4.6", "4.9"


def build(scenario, hex_id, **lots):
    """`build(scenario, "4.4", E1="houses", F1_F2="temple")`."""
    buildings = (Building(structure, tuple(name.split("_"))) for name, structure in lots.items())
    scenario.campaign.settlements[hex_id].buildings.extend(buildings)
    return scenario


def an_eventful_kingdom(**fields):
    """Unrest 7 and 3 points in each Ruin. Oakhold is the larger village and Elmford the newer; each has a Dump."""
    scenario = a_kingdom("4.4..4.9", **{"unrest": 7} | fields).describe(FARM, "farmland")
    scenario.settle(ELMFORD, "Elmford", joined_in=1)
    build(scenario, "4.4", E1="houses", E2="shrine", E3="mansion", D1="dump", D2="houses")
    build(scenario, ELMFORD, E1="dump", E3="shrine", E4="houses")
    scenario.kingdom.affairs.groups["g1"] = Group("The Marsh League", relations=True)
    scenario.kingdom.progress.milestones |= {"relations": 0}
    for track in scenario.kingdom.ruins.values():
        track.points = 3
    return scenario


def resolving(scenario, key="roll"):
    """The answer to the oldest event that is waiting."""
    return Answer(next(waiting.number for waiting in scenario.campaign.decisions if waiting.kind == RESOLVE), key)


def resolve(scenario, degree, **dice):
    return scenario.play_at(degree, resolving(scenario), GM, **dice)


def face(scenario, event, degree, place="", about="", **dice):
    scenario.play(StartEvent(event, place, about))
    return resolve(scenario, degree, **dice)


def face_again(scenario, degree, **dice):
    """Moves on to the next turn's Event phase, with no new event, and rolls for the oldest that is under way."""
    scenario.next_turn()
    settle_choices(scenario)
    scenario.kingdom.events.misses = 0
    scenario.end_turn()
    return resolve(scenario, degree, **dice)


def settle_choices(scenario, **dice):
    """A Ruin of choice is Strife, then Corruption, then Decay. Anything else takes its first option."""
    while waiting := pressing_decisions(scenario.realm):
        index = scenario.campaign.decisions.index(waiting[0])
        labels = scenario.options(index)
        liked = [ruin for ruin in ("Strife", "Corruption", "Decay") if ruin in labels]
        scenario.answer((liked or labels)[0], index=index, **dice)


def running(scenario):
    return [event.event for event in scenario.kingdom.events.running]


def text_in(result):
    """All that the table can read of a result, its working included."""
    pages = pages_of(result, in_full=True)
    parts = [part for page in pages for part in (page.title, page.description, page.footer.text)]
    return "\n".join(filter(None, parts + [field.value for page in pages for field in page.fields])).replace("**", "")
