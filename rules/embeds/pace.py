"""What each pace means, and the warning for a kingdom that has fallen behind the party."""

from rules.base.wording import listed
from rules.book import Rulebook
from rules.book.tables import Pace
from rules.core.realm import Realm
from rules.house.setting_text import PACE_MEANINGS

LAG = 3  # levels behind the party


def pace_meanings(rules: Rulebook) -> dict[Pace, str]:
    """Each also describes an option of a menu, which has room for 100 characters."""
    meanings = {}
    for pace, meaning in PACE_MEANINGS.items():
        reached = sorted(rules.advancement.measured_turns.get(pace, {}).items())
        turns = listed(f"level {level} near turn {turn}" for level, turn in reached)
        meanings[pace] = f"{meaning}: {turns}" if turns else meaning
    return meanings


def lag_warning(realm: Realm) -> str:
    if not realm.founded:
        return ""
    level, party = realm.kingdom.level, realm.kingdom.progress.party_level
    is_catching_up = realm.rules.settings.pace == "party"
    if party is None and is_catching_up:
        return "⚠️ This pace does nothing until you give the party's level, with `/gm set party-level`."
    if party is None or party - level < LAG:
        return ""
    cure = (
        "It gains a level each turn."
        if is_catching_up
        else "A faster pace, in the theme Pace and XP, would close the gap."
    )
    return f"⚠️ The kingdom is {party - level} levels behind the party: level {level} against {party}. {cure}"
