"""What the GM does to a battle: starts it, sets its field, smites an army, or calls a halt."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.name_matching import Names, match
from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import capitalised, listed, signed
from rules.battles.changes import set_hp
from rules.battles.course import fighting, plan_battle, planned_at, running_battle, start_next_battle
from rules.battles.muster import fit_armies
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in, find_among
from rules.derived.hex_lookup import find_hex
from rules.model.battle_record import Became
from rules.model.battles import Outcome, Setup
from rules.model.report import Placement

MOST_MAGIC = 2
SMITE_GAP = 5  # the levels by which the party must pass an army, for great magic to beat it outright
CHAMPION_NEWS = {
    "": "The PCs face no champion",
    "awaited": "The PCs will face the enemy's champion",
    "won": "The PCs beat the enemy's champion",
    "lost": "The enemy's champion won or escaped",
}


class StartBattle(Action, frozen=True, stored_as="StartBattle"):
    hex: str
    setup: Setup | None = None  # or else what the GM has said of this hex's battle before

    def apply(self, game: Game) -> None:
        campaign, hex_id = game.campaign, find_hex(game, self.hex)
        place, plan = game.place(hex_id), planned_at(game, hex_id)
        game.report.title, game.report.placement = f"A battle at {place}", Placement.NEWS
        if plan.is_due or (campaign.battle and campaign.battle.hex == hex_id):
            raise Refusal(f"{place} already has its battle. `/battle show` has the one that is being fought.")
        sides = {army.enemy for army in fit_armies(game, hex_id)}
        for enemy, whose in ((False, "army of the kingdom"), (True, "enemy army")):
            if enemy not in sides:
                raise Refusal(f"{place} has no {whose} that can fight. Place or heal one with `/gm army`.")
        setup = plan.setup if self.setup is None else checked_setup(game, hex_id, self.setup)
        gambit = next((it for it in campaign.forces.gambits if it.hex == hex_id), None)
        if gambit:
            campaign.forces.gambits.remove(gambit)
        plan_battle(game, replace(plan, setup=setup, gambit=gambit, is_due=True))
        for news in _setup_news(game, Setup(), setup):
            game.note(news)
        if campaign.battle:
            game.note("It waits its turn", f"the one at {game.place(campaign.battle.hex)} comes first")
        is_queued = campaign.battle is not None
        start_next_battle(game)
        if not is_queued and campaign.battle and not campaign.battle.outcome:
            game.report.placement = Placement.BATTLEFIELD


class SetUpBattle(Action, frozen=True, stored_as="SetUpBattle"):
    """Changes the battle in a hex or, in secret, prepares the next one there."""

    hex: str
    setup: Setup

    def apply(self, game: Game) -> None:
        if not game.founded:
            raise Refusal("There can be no battle before there is a kingdom. Start one with `/kingdom found`.")
        hex_id, battle = find_hex(game, self.hex, unexplored=True), game.campaign.battle
        setup, before = checked_setup(game, hex_id, self.setup), setup_at(game, hex_id)
        is_running = battle is not None and battle.hex == hex_id
        if battle and is_running:
            game.report.title = f"The battle at {game.place(hex_id)}"
            battle.setup = setup
        elif armies_in(game, hex_id, enemy=True):
            game.report.title = "The GM prepares"
            plan_battle(game, replace(planned_at(game, hex_id), setup=setup))
        else:
            raise Refusal(f"{game.place(hex_id)} has no enemy army. Place one with `/gm army` first.")
        if setup == before:
            raise NothingChanges(f"The battle at {game.place(hex_id)} is already set up that way.")
        for news in _setup_news(game, before, setup):
            game.note(news, "" if is_running else f"in the next battle at {game.place(hex_id)}", secret=not is_running)


class Smite(Action, frozen=True, stored_as="Smite"):
    """The party's great magic beats a far weaker enemy outright."""

    army: str

    def apply(self, game: Game) -> None:
        with fighting(game) as fight:
            foes = {it.army: index for index, it in enumerate(fight.fighters) if it.enemy and it.is_standing}
            index = foes[find_among(self.army, (game.campaign.forces.armies[key] for key in foes)).key]
            fighter, party = fight.fighters[index], game.kingdom.progress.party_level or game.kingdom.level
            if party - fighter.profile.level < SMITE_GAP:
                raise Refusal(
                    f"Great magic beats an army only {SMITE_GAP} or more levels below the party's {party}, and "
                    f"{fighter.name} is level {fighter.profile.level}. Give the battle a magic bonus instead."
                )
            game.note(f"Great magic strikes {fighter.name}", "it is worth no XP")
            fighter.smitten = True
            fight.battle.moves += 1
            set_hp(fight, index, 0)
            fight.note(Became(index, "defeated"))
            game.report.title = f"Great magic strikes {fighter.name}"


class HaltBattle(Action, frozen=True, stored_as="HaltBattle"):
    def apply(self, game: Game) -> None:
        game.confirm(f"End the battle at {game.place(running_battle(game).hex)} as a draw?", "Call a halt")
        with fighting(game) as fight:
            fight.battle.outcome, fight.battle.ending = Outcome.DRAW, "halt"


def setup_at(realm: Realm, hex_id: str) -> Setup:
    """What the GM has said of the battle in this hex, or of the next one there."""
    battle = realm.campaign.battle
    return battle.setup if battle and battle.hex == hex_id else planned_at(realm, hex_id).setup


def checked_setup(realm: Realm, hex_id: str, setup: Setup) -> Setup:
    """With keys in place of any names that were typed."""
    if not all(0 <= bonus <= MOST_MAGIC for bonus in (setup.magic, setup.enemy_magic)):
        raise Refusal(f"Great magic gives +1 or +{MOST_MAGIC}. Give 0 for none.")
    names = {key: feature.name for key, feature in realm.rules.battles.features.items()}
    features = (it if it in names else match(it, names, "terrain, light or weather") for it in setup.features)
    ours, earlier = armies_in(realm, hex_id, enemy=False), setup_at(realm, hex_id).pcs
    typed = [it for it in setup.pcs if it not in earlier or any(army.key == it for army in ours)]
    if typed and not ours:
        raise Refusal(f"{realm.place(hex_id)} has no army of the kingdom for a PC to fight in.")
    named = Names(((army.key, army.name) for army in ours), "army").rejoined(typed)
    pcs = (find_among(it, ours).key for it in named)
    return replace(setup, features=tuple(dict.fromkeys(features)), pcs=tuple(dict.fromkeys(pcs)))


def _setup_news(realm: Realm, before: Setup, after: Setup) -> Iterator[str]:
    if after.features != before.features:
        features = realm.rules.battles.features
        yield capitalised(listed(features[key].name.lower() for key in after.features)) or "A clear field"
    if after.pcs != before.pcs:
        armies = listed(realm.campaign.forces.armies[key].name for key in after.pcs)
        yield f"A PC fights in {armies}, for +1 on Morale" if armies else "No PC fights in an army"
    if after.champion != before.champion:
        yield CHAMPION_NEWS[after.champion]
    if after.gm_commands != before.gm_commands:
        yield f"The {'GM' if after.gm_commands else 'bot'} commands the enemy"
    if after.magic != before.magic:
        yield f"Great magic gives the kingdom's armies {signed(after.magic)}"
    if after.enemy_magic != before.enemy_magic:
        yield f"Great magic gives the enemy {signed(after.enemy_magic)}"
