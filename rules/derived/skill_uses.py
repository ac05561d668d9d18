from rules.base.terms import Rank, Skill
from rules.core.realm import Realm

_MOST_NAMED = 2


def with_uses(realm: Realm, skill: Skill, hint: str) -> str:
    """The hint, and then the activities that need this skill most: those that allow the fewest others."""
    using = [activity for activity in realm.rules.activities.values() if skill in activity.skills]
    using.sort(key=lambda activity: len(activity.skills))
    return " · ".join([hint, *(activity.name for activity in using[:_MOST_NAMED])])


def needed_rank(realm: Realm, listed: Rank) -> Rank:
    """The rank that an activity or a structure needs at this table."""
    return Rank.UNTRAINED if realm.rules.variants.any_rank else listed
