"""Vance & Kerenshara's community rules, a switch for each. `docs/variants.md` describes them."""

from typing import Annotated

from rules.base.structs import Value
from rules.book.ranges import about


class Variants(Value, frozen=True):
    """A switch that is on lays the file of its name in `rules/presets/variants`, if there is one, over the preset."""

    origin_skills: Annotated[bool, about("The charter and the heartland train skills at the founding", "levels")] = (
        False
    )
    untrained_improvisation: Annotated[
        bool, about("Untrained skills add half the level from level 2, and all of it from 7", "checks")
    ] = False
    practical_magic_helps: Annotated[
        bool, about("Practical Magic gives Engineering a bonus, and doesn't replace it", "levels")
    ] = False
    take_charge: Annotated[bool, about("Leaders can Take Charge, for 1 RP with any trained skill", "turn")] = False
    reconnoiter_hex: Annotated[bool, about("Leaders can send scouts to reconnoitre a hex", "turn")] = False
    rising_aid_dc: Annotated[
        bool, about("Request Foreign Aid gets harder with a group that is asked often", "turn")
    ] = False
    capital_investment_in_capital: Annotated[
        bool, about("Capital Investment works in the capital with no Bank", "turn")
    ] = False
    more_item_bonuses: Annotated[bool, about("Structures give item bonuses to more activities", "structures")] = False
    trained_granary: Annotated[bool, about("A Granary needs trained Agriculture", "structures")] = False
    late_government_feats: Annotated[
        bool, about("The six governments' feats are level 7 for any other kingdom", "levels")
    ] = False
    retrain: Annotated[bool, about("Leaders can Retrain, to swap a feat, a skill increase or a specialty", "turn")] = (
        False
    )
    political_holidays: Annotated[bool, about("Celebrate Holiday can use Politics, and is once a turn", "turn")] = False
    slow_settling: Annotated[bool, about("A hex can't be cleared and settled in one turn", "turn")] = False
    easy_focus: Annotated[bool, about("Focused Attention has DC 15", "turn")] = False
    forts_are_refuges: Annotated[
        bool, about("A fort is a Refuge, which can become a new settlement's structure", "land")
    ] = False
    docks_feed: Annotated[bool, about("A Pier lowers Consumption by 1, or a Waterfront by 2", "structures")] = False
    fishing_fleets: Annotated[bool, about("Settlements by the water can build Fishing Fleets", "structures")] = False
    settlement_dice: Annotated[bool, about("Towns, cities and their seats of government add Resource Dice", "size")] = (
        False
    )
    partial_construction: Annotated[bool, about("A costly structure is paid for over several turns", "structures")] = (
        False
    )
    specialty_feats: Annotated[
        bool, about("With Leadership bonuses, two feats give leaders more specialties", "leaders")
    ] = False
    any_rank: Annotated[bool, about("Activities and structures need no rank in their skill", "checks")] = False
    wider_magic: Annotated[bool, about("Magic can be rolled for holidays, Luxuries, masterpieces and rest", "turn")] = (
        False
    )
    easy_lumber: Annotated[bool, about("A structure that costs Lumber is 2 easier to build", "structures")] = False
    larger_capital: Annotated[
        bool, about("The capital can be a town at level 1, a city at 3, a metropolis at 9", "settlements")
    ] = False
    item_bonus_by_level: Annotated[
        bool, about("Item bonuses stop at +1 until level 5, and +2 until level 10", "structures")
    ] = False
    warfare_exercises: Annotated[bool, about("Leaders can hold Warfare Exercises, to help Army activities", "war")] = (
        False
    )
    divisions: Annotated[bool, about("Armies in one hex march and attack on one roll, up to one a player", "war")] = (
        False
    )
    war_as_story: Annotated[bool, about("No armies: each turn at war starts with 1d6 Unrest and 1 Ruin", "war")] = False
