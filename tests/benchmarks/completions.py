"""A case for every autocomplete in the command tree, and for every blank of every activity."""

from discord import app_commands

from rules.orders.order import asks_of
from tests.benchmarks.cases import aimed, at_capital, given, in_capital

# Nothing, a common letter, and text that matches nothing, so that every candidate is looked at.
TYPED = ("", "e", "qqq")
# What a member would have filled in by the time that they reach these commands' later options.
_FILLED = {
    "claimhex": aimed("claim-hex", hex="hex"),
    "hex clear": aimed("clear-hex", hex="hex"),
    "hex worksite": aimed("establish-work-site", hex="hex"),
    "hex irrigate": aimed("irrigation", hex="hex"),
    "settlement build": in_capital(structure="houses"),
    "settlement demolish": in_capital(),
    "leader appoint": given(role="general"),
    "odds": given(activity="build-structure"),
    "gm rules": given(setting="settings.size_modifier"),
    "gm place": in_capital(structure="houses"),
    "gm hex": at_capital("hexes"),
    "gm event": given(name="Squatters"),
    "gm edit feature": at_capital(),
    "gm edit lot": in_capital(),
    "gm edit grid": in_capital(),
}


def slash_commands(bot):
    return [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]


def completion_cases(bot, rules):
    cases = {}
    for command in slash_commands(bot):
        name, options = command.qualified_name, [option.display_name for option in command.parameters]
        for index, option in enumerate(command.parameters):
            if option.autocomplete:
                filled = _FILLED.get(name, given()) if name != "activity" else given(name="claim-hex")
                cases |= _typing(f"/{name} {options[index]}:", name, options[index], filled, options[:index])
    for key, activity in rules.activities.items():
        for blank in dict.fromkeys(["skill", *(ask.blank for ask in asks_of(activity))]):
            option = "called" if blank == "name" else blank
            cases |= _typing(f"/activity {option}: {key}", "activity", option, given(name=key), ["name"])
    return cases


def _typing(title, command, option, filled, earlier):
    def moves(typed):
        return lambda at: at.suggest(command, option, typed, **{k: v for k, v in filled(at).items() if k in earlier})

    return {f'{title} "{typed}"': moves(typed) for typed in TYPED}
