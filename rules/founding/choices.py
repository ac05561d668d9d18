"""The choices that make a kingdom. Each starts at a recommended answer, and stays legal as earlier ones change."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.advancement.recommended_picks import founding_skills
from rules.base.terms import ABILITY_SKILLS, SKILL_ABILITY, Ability, Role, Skill
from rules.base.wording import counted, listed
from rules.book.founding import Charter, Government, Heartland, Origin
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.leader_roles import nameless_npc
from rules.derived.skill_uses import with_uses
from rules.model.founding import Draft
from rules.model.hexes import Hex
from rules.model.leaders import INVESTED_ROLES, Leader

BOOST = 2


class Choice(NamedTuple):
    prompt: str
    options: list[Option]
    chosen: list[str]
    takes: int | None  # how many, or None for any number


class Blueprint:
    """A draft with every choice filled in."""

    def __init__(self, realm: Realm, draft: Draft) -> None:
        self.realm, self.draft = realm, draft
        self.choices: dict[str, Choice] = {}
        rules, advice = realm.rules, realm.rules.recommended

        charters = map(_charter_option, rules.charters.values())
        self.charter = rules.charters[self._choose("charter", "Charter", charters, [advice.charter])[0]]
        heartlands = map(_heartland_option, fitting_heartlands(realm, realm.hexes[draft.hex]))
        self.heartland = rules.heartlands[self._choose("heartland", "Heartland", heartlands)[0]]
        governments = (self._government_option(government) for government in rules.governments.values())
        [government] = self._choose("government", "Government", governments, [advice.government])
        self.government = rules.governments[government]
        renown = [Option("fame", "Seeks Fame"), Option("infamy", "Seeks Infamy")]
        self.infamous = self._choose("renown", "Renown", renown) == ["infamy"]

        self.boosts = [
            *self._boosts("charter-boost", "Charter's boost", [self.charter.boost]),
            *self._boosts("government-boost", "Government's boost", self.government.boosts),
            *self._boosts("free-boosts", "Free boost", (), rules.advancement.founding_boosts),
        ]
        self.leaders = self._leaders()
        self.invested = self._invested()
        fixed = [*self.government.skills, *self.charter.skills, *self.heartland.skills]
        self.skills = list(dict.fromkeys(fixed))
        free = self.charter.free_skills + self.heartland.free_skills + len(fixed) - len(self.skills)
        if free:
            self.skills += self._skills("origin-skills", "Skills from the charter and heartland", free)
        self.skills += self._skills("skills", "Skills to train", len(self.invested))

    @property
    def scores(self) -> dict[Ability, int]:
        boosts = [self.charter.boost, self.heartland.boost, *self.government.boosts, *self.boosts]
        return {ability: 10 + BOOST * (boosts.count(ability) - (ability is self.charter.flaw)) for ability in Ability}

    def _choose(
        self, key: str, prompt: str, offered: Iterable[Option], advised: Iterable[str] = (), count: int | None = 1
    ) -> list[str]:
        options = list(offered)
        keys = [option.key for option in options]
        if count is None:
            wanted = self.draft.picks.get(key, list(advised))
        else:
            count, wanted = min(count, len(keys)), [*self.draft.picks.get(key, ()), *advised, *keys]
        chosen = [pick for pick in dict.fromkeys(wanted) if pick in keys][:count]
        if options and count != 0:
            self.choices[key] = Choice(prompt, options, chosen, count)
        return chosen

    def _government_option(self, government: Government) -> Option:
        boosts, skills = (listed(term.label for term in terms) for terms in (government.boosts, government.skills))
        feat = self.realm.rules.feats[government.feat]
        gives = f"{feat.name}: {feat.summary}" if feat.summary else feat.name
        return Option(government.key, government.name, f"Boosts {boosts} · {skills} · {gives}")

    def _boosts(self, key: str, prompt: str, fixed: Iterable[Ability | None], count: int = 1) -> list[Ability]:
        options = [
            Option(ability, f"{prompt}: {ability.label}", listed(skill.label for skill in ABILITY_SKILLS[ability]))
            for ability in Ability
            if ability not in fixed
        ]
        chosen = self._choose(key, prompt, options, self.realm.rules.recommended.boosts, count)
        return [Ability(pick) for pick in chosen]

    def _leaders(self) -> dict[Role, Leader]:
        open_roles = [role for role in Role if role not in self.draft.players]
        options = [Option(role, f"NPC {role.label}") for role in open_roles]
        npcs = self._choose("npcs", "Roles that NPCs hold", options, open_roles, None)
        leaders = self.draft.players | {Role(role): nameless_npc(Role(role)) for role in npcs}
        return {role: leaders[role] for role in Role if role in leaders}

    def _invested(self) -> list[Role]:
        rules = self.realm.rules
        options = [
            Option(
                role,
                f"Invest the {role.label}",
                f"A bonus on {rules.roles[role].ability.label} checks"
                if rules.invested_bonuses
                else "One more trained skill",
            )
            for role in self.leaders
        ]
        players_first = sorted(rules.recommended.invested, key=lambda role: role not in self.draft.players)
        chosen = self._choose("invested", "Invested roles", options, players_first, INVESTED_ROLES)
        return [Role(role) for role in chosen]

    def _skills(self, key: str, prompt: str, count: int) -> list[Skill]:
        scores = self.scores
        options = []
        for skill in Skill:
            if skill not in self.skills:
                score = f"{SKILL_ABILITY[skill].label} {scores[SKILL_ABILITY[skill]]}"
                options.append(Option(skill, skill.label, with_uses(self.realm, skill, score)))
        advised = founding_skills(self.realm, scores, self.skills, count)
        return [Skill(pick) for pick in self._choose(key, prompt, options, advised, count)]


def fitting_heartlands(realm: Realm, tile: Hex) -> list[Heartland]:
    """The heartlands that suit the hex, or all of them if house rules leave it with none."""
    heartlands = list(realm.rules.heartlands.values())
    return [
        heartland
        for heartland in heartlands
        if set(heartland.terrains) & set(tile.terrains) or any(tile.has(kind) for kind in heartland.features)
    ] or heartlands


def _charter_option(charter: Charter) -> Option:
    parts = [charter.boost and f"Boosts {charter.boost.label}", charter.flaw and f"Flaw in {charter.flaw.label}"]
    return Option(
        charter.key, f"{charter.name} charter", " · ".join(filter(None, [*parts, "One free boost", _training(charter)]))
    )


def _heartland_option(heartland: Heartland) -> Option:
    hints = filter(None, [f"Boosts {heartland.boost.label}", _training(heartland)])
    return Option(heartland.key, f"{heartland.name} heartland", " · ".join(hints))


def _training(origin: Origin) -> str:
    skills = [skill.label for skill in origin.skills]
    if origin.free_skills:
        skills.append(counted(origin.free_skills, "free skill"))
    return f"Trains {listed(skills)}" if skills else ""
