"""The battlefield's text, a round's summary, and the odds of a battle."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from discord import Embed

from rules.armies.commanders import commander_roles
from rules.base.wording import capitalised, counted, listed, shortened, signed
from rules.battles.battle_odds import SIMULATED, ArmyLosses, BattleOdds
from rules.battles.battle_text import army_conditions, army_position, battle_stage, battle_title, fight_to_read
from rules.battles.fight import Fight
from rules.battles.figures import ATTACK_PENALTY, armor_class
from rules.battles.gm_actions import CHAMPION_NEWS
from rules.battles.move_options import ranked_moves
from rules.battles.record_text import ROUT_CHECK, RecordLine, net_results, record_lines
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.battles import Battle, Fighter, Outcome, Setup

_WAR = 0x7A1633
_FEWEST_LATEST, _MOST_LATEST = 3, 10  # moves on the battlefield. The round's summary has them all
_MOST_IN_FULL = 8  # armies. In a larger battle, only the picture says who is engaged with whom
_LONGEST_ALT_TEXT = 1024


def battlefield_embed(realm: Realm, battle: Battle) -> Embed:
    """The latest moves come next to the picture, and the footer repeats whose turn it is, next to the buttons."""
    fight = fight_to_read(realm, battle)
    opening = [_outcome_line(realm, battle)] if battle.outcome else _turn_lines(realm, fight)
    state = [
        Block("", list(filter(None, (*opening, plain(_setup_text(realm, battle)))))),
        *(_side_block(realm, fight, enemy=enemy) for enemy in (False, True)),
    ]
    title = f"{battle_title(realm, battle)} · {battle_stage(battle)}"
    footer, latest = "" if battle.outcome else _turn_text(fight), _latest_lines(fight)
    while True:  # the oldest moves give way to a long roster
        moves = Block("The last moves" if battle.outcome else "Just now", _record_lines(battle, latest))
        first, *later = paginate(title, [*state, moves], colour=_WAR, footer=footer)
        if not (later and latest):
            return first.set_footer(text=footer or None)
        latest = latest[1:]


def round_summary(realm: Realm, battle: Battle) -> Embed:
    """Of the round before the present one."""
    lines = record_lines(battle, fight_to_read(realm, battle).rules.actions, battle.last_record)
    blocks = [Block("", _summary_lines(battle, lines) or ["Nobody acted."])]
    return _one_page(f"Round {battle.round - 1} at {realm.place(battle.hex)}", blocks, "/log has every roll.")


def war_actions_embed(fight: Fight) -> Embed:
    """What the battlefield's buttons do."""
    actions = (fight.rules.actions[move.action] for move in ranked_moves(fight).leading)
    lines = [f"{bold(action.name)}: {plain(action.summary)}" for action in actions]
    footer = (
        f"A chance is of a success or better. Each attack after the first in a turn takes another −{ATTACK_PENALTY}, "
        "which it counts. The blue button is what the bot would do. /rules battles has more."
    )
    return _one_page(f"What {fight.actor.name} can do", [Block("", lines)], footer)


def battlefield_alt_text(realm: Realm, battle: Battle) -> str:
    fight = fight_to_read(realm, battle)
    parts = [f"{battle_title(realm, battle)}, {battle_stage(battle).lower()}"]
    for fighter in sorted(battle.fighters, key=lambda it: it.enemy):
        facts = (_hp_text(fighter), army_position(fight, fighter), *army_conditions(fighter))
        parts.append(f"{fighter.name}{', an enemy' if fighter.enemy else ''}: {', '.join(filter(None, facts))}")
    return shortened(". ".join(parts) + ".", _LONGEST_ALT_TEXT)


def battle_odds_embed(realm: Realm, odds: BattleOdds, *, for_gm: bool) -> Embed:
    won, drawn, lost = (_about(odds.chances[it]) for it in (Outcome.VICTORY, Outcome.DRAW, Outcome.DEFEAT))
    others = f"{lost} to lose" + (f", {drawn} to draw" if odds.chances[Outcome.DRAW] else "")
    lines = [f"**{capitalised(won)} to win** · {others} · about {counted(round(odds.rounds), 'round')}"]
    if odds.assumed:
        names, level = listed(army.name for army in odds.assumed), odds.assumed[0].level
        lines.append(
            f"⚠️ The figures of {plain(names)} are secret until fought. "
            f"This assumes unhurt basic troops of level {level}, with no gear or training."
        )
    if odds.marching:
        lines.append("No army of the kingdom is there yet. This assumes that all those below arrive as they are now.")
    if odds.from_round:
        lines.append(f"From the battle as it stands, in round {odds.from_round}.")
    blocks = [Block("", lines)]
    for heading, enemy in (("Likely losses", False), ("The enemy's losses", True)):
        blocks.append(Block(heading, [_loss_line(it) for it in odds.losses if it.enemy is enemy]))
    field = _field_text(realm, odds.plan.setup) or "A clear field"
    known = "with every secret" if for_gm else "with what the kingdom knows"
    footer = f"{field}. From {SIMULATED} battles simulated {known}: give or take 7 points."
    return _one_page(f"Odds of battle at {realm.place(odds.plan.hex)}", blocks, footer)


def _one_page(title: str, blocks: Sequence[Block], footer: str) -> Embed:
    first, *later = paginate(title, blocks, colour=_WAR, footer=footer)
    return first.set_footer(text="There is more than fits here: /log has every move.") if later else first


def _turn_text(fight: Fight) -> str:
    actor = fight.actor
    shots = f" · {counted(actor.shots, 'shot')}" if actor.profile.whole.ranged else ""
    return f"{actor.name} is up · {counted(fight.battle.actions_left, 'action')} left{shots}"


def _turn_lines(realm: Realm, fight: Fight) -> list[str]:
    actor, facts = fight.actor, [bold(f"{fight.actor.name} is up")]
    roles = commander_roles(realm, actor.army)
    if actor.enemy or roles:
        facts.append(f"orders from {'the GM' if actor.enemy else plain(leader_text(realm, roles[0]))}")
    later = (it.name for it in (*fight.fighters[fight.up + 1 :], *fight.fighters[: fight.up]) if it.is_standing)
    lines = [" · ".join(facts), f"Next: {plain(listed(later, most=4 if _is_small(fight) else 2))}"]
    if fight.battle.kingdom_is_auto:
        lines.append("The bot commands the kingdom's armies, until `/battle auto side:kingdom stop:True`.")
    return lines


def _is_small(fight: Fight) -> bool:
    return len(fight.fighters) <= _MOST_IN_FULL


def _outcome_line(realm: Realm, battle: Battle) -> str:
    kingdom, rounds = bold(realm.kingdom.name), counted(battle.round, "round")
    if battle.outcome is Outcome.DRAW:
        return f"**A draw**, after {rounds}."
    return f"{kingdom} {'won' if battle.outcome is Outcome.VICTORY else 'lost'}, in {rounds}."


def _side_block(realm: Realm, fight: Fight, *, enemy: bool) -> Block:
    lines = []
    for fighter in (it for it in fight.fighters if it.enemy is enemy):
        armor = f"AC {armor_class(fighter)}" if fighter.is_standing else ""
        position = army_position(fight, fighter, brief=not _is_small(fight))
        facts = (_hp_text(fighter), armor, position, *army_conditions(fighter))
        lines.append(f"{bold(fighter.name)} {plain(' · '.join(filter(None, facts)))}")
    for fort in (it for it in fight.battle.forts if it.enemy is enemy):
        lines.append(f"{bold(fort.name)} {f'{fort.hp}/{fort.max_hp} HP · AC {fort.ac}' if fort.hp else 'has fallen'}")
    return Block("The enemy" if enemy else realm.kingdom.name, lines)


def _hp_text(fighter: Fighter) -> str:
    return f"{fighter.hp}/{fighter.profile.max_hp} HP"


def _is_commanded(battle: Battle, line: RecordLine) -> bool:
    """Whether somebody at the table gives this army its orders."""
    return not (battle.enemy_is_auto if battle.fighters[line.army].enemy else battle.kingdom_is_auto)


def _latest_lines(fight: Fight) -> list[RecordLine]:
    """They go back to the latest order, so that whoever gave it sees their roll above the bot's answer."""
    battle = fight.battle
    beats = [*battle.last_record, *battle.record] if battle.outcome else battle.record  # no summary follows the end
    lines = record_lines(battle, fight.rules.actions, beats)[-_MOST_LATEST:]
    orders = [place for place, line in enumerate(lines) if line.deed != ROUT_CHECK and _is_commanded(battle, line)]
    if not orders:
        return lines[-_FEWEST_LATEST:] if battle.outcome else lines
    return lines[min(orders[-1], max(0, len(lines) - _FEWEST_LATEST)) :]


def _record_lines(battle: Battle, lines: Sequence[RecordLine]) -> list[str]:
    """Repeats of a move share a heading. The bot's dice are left to the log."""
    texts = []
    for what, repeats in groupby(lines, lambda line: line.what):
        details = []
        for line in repeats:
            dice = (f"`{roll}`" for roll in line.rolls if _is_commanded(battle, line))
            details += [plain("; ".join(line.results)), *dice]
        texts.append("\n> ".join(filter(None, (bold(what), *details))))
    return texts


def _summary_lines(battle: Battle, lines: Sequence[RecordLine]) -> list[str]:
    """A line for each army: what it tried, and then what came of it."""
    texts = []
    for army, group in groupby(sorted(lines, key=lambda line: line.army), lambda line: line.army):
        own = list(group)
        deeds = Counter(line.deed for line in own if line.deed and (line.deed != ROUT_CHECK or line.results[1:]))
        tried = ", ".join(deed if times == 1 else f"{deed} ×{times}" for deed, times in deeds.items())
        effects = "; ".join(net_results(battle, (beat for line in own for beat in line.beats)))
        heading = f"{bold(battle.fighters[army].name)}: {plain(tried)}" if tried else bold(battle.fighters[army].name)
        texts.append(f"{heading}\n> {plain(effects or 'No effect')}")
    return texts


def _setup_text(realm: Realm, battle: Battle) -> str:
    setup = battle.setup
    with_pcs = listed(it.name for it in battle.fighters if it.army in setup.pcs)
    facts = {
        _field_text(realm, setup): setup.features,
        f"A PC fights in {with_pcs}": with_pcs,
        f"Great magic {signed(setup.magic)}": setup.magic,
        f"The enemy's magic {signed(setup.enemy_magic)}": setup.enemy_magic,
        CHAMPION_NEWS[setup.champion]: setup.champion,
    }
    return " · ".join(text for text, applies in facts.items() if applies)


def _field_text(realm: Realm, setup: Setup) -> str:
    return capitalised(listed(realm.rules.battles.features[key].name.lower() for key in setup.features))


def _about(share: float) -> str:
    """No number of simulated battles makes a result certain."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def _loss_line(losses: ArmyLosses) -> str:
    return f"{bold(losses.name)} −{losses.hp_lost:.1f} HP · defeated {_about(losses.defeated)}"
