"""What must hold of armies, battles and borders after every action."""

from collections import Counter

from cogs.board import board_message
from cogs.kit.result_message import result_message
from rules.armies.figures import max_hp_of
from rules.armies.garrisons import places_in, shelter_of, shelters_in
from rules.battles.course import CHAMPION, CHECK
from rules.battles.fight import Fight, rules_of_battle
from rules.files.campaign_export import export
from rules.gm.armies import every_army
from rules.model.armies import TRENCH, Army, ArmyCondition
from tests.support.discord_limits import assert_message_within_limits

_MOST_ENGAGED = 4


def trick_of(name):
    """The unique tactic of the enemy of that name, which players mustn't read before they have fought it."""
    return f"Trick {name.split()[-1]}"


class Watch:
    """Remembers which enemies the players have ever seen or fought, since old news may still name those."""

    def __init__(self):
        self.seen, self.fought, self.outcomes = set(), set(), Counter()
        self._last = None

    def check(self, played):
        realm = played.table.for_gm
        _check_armies(realm)
        _check_land(realm)
        if realm.campaign.battle:
            _check_battle(realm, realm.campaign.battle)
        if (last := realm.campaign.last_battle) and last != self._last:
            self._last = last
            self.outcomes[str(last.outcome)] += 1
        self._check_secrets(played)

    def _check_secrets(self, played):
        table, armies = played.table, every_army(played.table.for_gm)
        self.seen |= {army.name for army in armies if army.seen or not army.enemy}
        self.fought |= {army.name for army in armies if army.fought or not army.enemy}
        secrets = [army.name for army in armies if army.name not in self.seen]
        secrets += [trick_of(army.name) for army in armies if army.name not in self.fought]
        messages = result_message(played), board_message(table)
        shown = str([*map(assert_message_within_limits, messages), export(table.for_players)]) if secrets else ""
        assert not [secret for secret in secrets if secret in shown], (
            "Players are shown what they don't know of an enemy"
        )
        for army in every_army(table.for_players):
            assert army.seen or not army.enemy, "Players have an unseen enemy"
            if army.enemy and not army.fought:
                bare = Army(
                    army.key, army.name, army.type, army.hex, True, army.group, garrison=army.garrison, seen=True
                )
                real = table.campaign.forces.armies[army.key]  # only that it can't fight shows
                bare.hp = 0 if real.defeated else bare.hp
                bare.conditions = {ArmyCondition.LOST: 1} if ArmyCondition.LOST in real.conditions else {}
                assert army == bare, "Players have the figures of an enemy that they haven't fought"


def _check_armies(realm):
    assert all(0 <= army.hp <= max_hp_of(realm, army) for army in every_army(realm)), "An army's HP are out of range"
    sheltered = Counter()
    for army in realm.campaign.forces.armies.values():
        if garrison := army.garrison:
            is_dug_in = army.enemy and garrison.fortification == TRENCH
            assert is_dug_in or garrison.place in places_in(realm, army.hex), "A garrison's place is gone"
            assert any(it.holds(garrison) for it in shelters_in(realm, army.hex)), "A garrison's fortification is gone"
            if garrison.fortification != TRENCH:
                shelter = shelter_of(realm, garrison)
                sheltered[army.hex, shelter.label] += 1
                assert sheltered[army.hex, shelter.label] <= shelter.kind.armies, "A fortification is overfull"


def _check_land(realm):
    affairs = realm.kingdom.affairs
    assert realm.kingdom.claimed.keys().isdisjoint(affairs.land), "A hex has two owners"
    assert set(affairs.land.values()) <= affairs.groups.keys(), "A hex belongs to a group that is gone"


def _check_battle(realm, battle):
    armies = realm.campaign.forces.armies
    for index, fighter in enumerate(battle.fighters):
        assert 0 <= fighter.hp <= fighter.profile.max_hp, "A fighter's HP are out of range"
        foes = [battle.fighters[other] for other in fighter.engaged]
        assert all(index in foe.engaged and foe.enemy != fighter.enemy for foe in foes), "An engagement isn't mutual"
        assert sum(foe.is_standing for foe in foes) <= _MOST_ENGAGED or not fighter.is_standing, "Too many engaged"
        if not (fighter.gone or battle.outcome):
            army = armies[fighter.army]
            assert (army.hex, army.enemy) == (battle.hex, fighter.enemy), "A fighter's army is elsewhere"
            assert army.hp == fighter.hp, "A fighter's HP differ from its army's"
    if battle.outcome:
        assert any(it.kind in (CHECK, CHAMPION) for it in realm.campaign.decisions), "A battle never closes"
        return
    actor = Fight(battle, rules_of_battle(realm.rules), None).actor
    assert battle.round <= realm.rules.battles.most_rounds, "A battle has no end"
    assert actor.is_standing, "A battle waits for an army that can't act"
    assert not (battle.enemy_is_auto if actor.enemy else battle.kingdom_is_auto), "A battle waits for the bot"
