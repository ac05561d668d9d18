from rules.advancement.level_choices import ask_next_choice, choices_of_level
from rules.book.entry import figure_at
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.engine.tracks import change_fame, change_xp, fame_cap
from rules.model.progress import Owed


def top_level(realm: Realm) -> int:
    return len(realm.rules.tables.control_dc)


def level_up_if_due(game: Game) -> None:
    """A turn buys a single level, however much XP there is."""
    kingdom, cost = game.kingdom, game.rules.advancement.xp_per_level
    party = kingdom.progress.party_level
    if kingdom.level >= top_level(game):
        return
    if game.rules.settings.pace == "party":
        if party is None:
            game.note("The party's pace needs the party's level", "the GM gives it with `/gm set party-level`")
        elif kingdom.level < party:
            _reach(game, kingdom.level + 1, f"catching up with the party's level of {party}", optional=False)
            return
    if kingdom.xp < cost:
        return
    if party is not None and kingdom.level >= party:
        why = f"it has the XP, but can't pass the party's level of {party}; `/gm set party-level` raises that"
        game.note_change("Level", kingdom.level, kingdom.level, why)
        return
    change_xp(game, -cost, "a new level")
    no_limit = "; nothing limits it until the GM gives the party's level with `/gm set party-level`"
    _reach(game, kingdom.level + 1, f"{cost:,} XP{no_limit if party is None else ''}", optional=False)


def set_level(game: Game, level: int, why: str) -> None:
    """For the GM. The choices of each level gained are offered, and can be skipped."""
    _reach(game, level, why, optional=True)
    if game.kingdom.fame > fame_cap(game):
        change_fame(game, 0, why)


def _reach(game: Game, level: int, why: str, *, optional: bool) -> None:
    kingdom, progress = game.kingdom, game.kingdom.progress
    before, dc_before = kingdom.level, control_dc(game)
    kingdom.level = level
    game.note_change("Level", before, level, why)
    if control_dc(game) != dc_before:
        game.note_change("Control DC", dc_before, control_dc(game), f"level {level}")
    _note_gains(game, before)
    for new in range(max(before, progress.highest_level) + 1, level + 1):
        progress.owed += [Owed(new, choice, optional) for choice in choices_of_level(game, new)]
    progress.highest_level = max(progress.highest_level, before, level)
    ask_next_choice(game)


def _note_gains(game: Game, before: int) -> None:
    rules, level = game.rules, game.kingdom.level
    for feature in rules.advancement.features:
        if before < feature.level <= level:
            game.note(feature.name, feature.summary)
    was, now = (figure_at(rules.invested_bonuses, at, 0) for at in (before, level))
    if was != now:
        game.note_change("Invested bonus", f"+{was}", f"+{now}", f"level {level}")
    for kind, row in rules.settlement_types.items():
        if before < row.level <= level:
            game.note(f"Any settlement can now grow into a {kind}")
