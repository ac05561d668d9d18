"""The battlefield's text, a round's summary, and the odds of a battle."""

from collections.abc import Sequence

from discord import Embed

from rules.base.wording import capitalised, counted, listed, shortened
from rules.battles.battle_odds import SIMULATED, ArmyLosses, BattleOdds
from rules.battles.battle_text import army_conditions, army_position, battle_stage, battle_title, fight_to_read
from rules.battles.fight import Fight
from rules.battles.figures import armor_class
from rules.battles.record_text import RecordLine, record_lines
from rules.core.actor import roles_of_seat
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.battles import Battle, Fighter, Outcome, Setup

_WAR = 0x7A1633
_LATEST_LINES = 4  # on the battlefield. The round's summary has them all
_MOST_WITH_DICE = 8  # lines, in a summary
_LONGEST_ALT_TEXT = 1024


def battlefield_embed(realm: Realm, battle: Battle) -> Embed:
    """The latest moves come next to the picture, and the footer repeats whose turn it is, next to the buttons."""
    fight = fight_to_read(realm, battle)
    record = record_lines(battle, fight.rules.actions, battle.record)
    latest = record if battle.outcome else record[-_LATEST_LINES:]
    blocks = [
        Block("", [_outcome_line(realm, battle) if battle.outcome else _turn_line(realm, fight)]),
        *(_side_block(realm, fight, enemy=enemy) for enemy in (False, True)),
        Block(f"Round {battle.round}" if battle.outcome else "Just now", _record_lines(latest)),
    ]
    footer = " · ".join(filter(None, ("" if battle.outcome else _turn_text(fight), _field_text(realm, battle.setup))))
    return _one_page(f"{battle_title(realm, battle)} · {battle_stage(battle)}", blocks, footer)


def round_summary(realm: Realm, battle: Battle) -> Embed:
    """Of the round before the present one."""
    lines = record_lines(battle, fight_to_read(realm, battle).rules.actions, battle.last_record)
    blocks = [Block("", _record_lines(lines) or ["Nobody acted."])]
    return _one_page(f"Round {battle.round - 1} at {realm.place(battle.hex)}", blocks, "/log has every roll.")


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


def _turn_line(realm: Realm, fight: Fight) -> str:
    actor, facts = fight.actor, [bold(_turn_text(fight))]
    army = realm.campaign.forces.armies.get(actor.army)
    roles = roles_of_seat(realm, army.commander if army else None)
    if actor.enemy or roles:
        facts.append(f"orders from {'the GM' if actor.enemy else plain(leader_text(realm, roles[0]))}")
    return " · ".join(facts)


def _outcome_line(realm: Realm, battle: Battle) -> str:
    kingdom, rounds = bold(realm.kingdom.name), counted(battle.round, "round")
    if battle.outcome is Outcome.DRAW:
        return f"**A draw**, after {rounds}."
    return f"{kingdom} {'won' if battle.outcome is Outcome.VICTORY else 'lost'}, in {rounds}."


def _side_block(realm: Realm, fight: Fight, *, enemy: bool) -> Block:
    lines = []
    for fighter in (it for it in fight.fighters if it.enemy is enemy):
        armor = f"AC {armor_class(fighter)}" if fighter.is_standing else ""
        facts = (_hp_text(fighter), armor, army_position(fight, fighter), *army_conditions(fighter))
        lines.append(f"{bold(fighter.name)} {plain(' · '.join(filter(None, facts)))}")
    for fort in (it for it in fight.battle.forts if it.enemy is enemy):
        lines.append(f"{bold(fort.name)} {f'{fort.hp}/{fort.max_hp} HP · AC {fort.ac}' if fort.hp else 'has fallen'}")
    return Block("The enemy" if enemy else realm.kingdom.name, lines)


def _hp_text(fighter: Fighter) -> str:
    return f"{fighter.hp}/{fighter.profile.max_hp} HP"


def _record_lines(lines: Sequence[RecordLine]) -> list[str]:
    texts = []
    for line in lines:
        dice = [f"`{roll}`" for roll in line.rolls] if len(lines) <= _MOST_WITH_DICE else []
        texts.append("\n> ".join(filter(None, (bold(line.what), plain("; ".join(line.results)), *dice))))
    return texts


def _field_text(realm: Realm, setup: Setup) -> str:
    return capitalised(listed(realm.rules.battles.features[key].name.lower() for key in setup.features))


def _about(share: float) -> str:
    """No number of simulated battles makes a result certain."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def _loss_line(losses: ArmyLosses) -> str:
    return f"{bold(losses.name)} −{losses.hp_lost:.1f} HP · defeated {_about(losses.defeated)}"
