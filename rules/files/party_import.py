"""Imports the kingdom of a pf2e party actor, by rewriting it as the sheet that `foundry_import` takes."""

import math
import re
from collections.abc import Iterator, Mapping

from rules.base.name_matching import folded
from rules.base.terms import RUIN_ABILITY, Ability, Ruin
from rules.base.wording import listed, quoted, signed
from rules.book.entry import Entry
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.files import foundry_sheet as module
from rules.files.foundry_choices import boosted
from rules.files.foundry_import import import_sheet
from rules.files.party_actor import Build, Choice, FeatItem, PartyKingdom, Place, Unrest

_RUINS: dict[str, Ruin] = {ability: ruin for ruin, ability in RUIN_ABILITY.items()}
_BOOST_LEVELS, _BOOSTS_A_LEVEL = (1, 5, 10, 15, 20), 2
_EVENT_DC, _EVENT_DC_DROP = 16, 5  # as Foundry counts them, whatever this table's rules say
_Shape = tuple[set[str], str]  # a choice's fixed boosts, and its flaw


class ImportPartyActor(Action, frozen=True, stored_as="ImportPartyActor"):
    kingdom: PartyKingdom

    def apply(self, game: Game) -> None:
        import_sheet(game, _as_sheet(game, self.kingdom), list(_gaps(self.kingdom)))


def _as_sheet(realm: Realm, party: PartyKingdom) -> module.FoundrySheet:
    build, resources, rules = party.build, party.resources, realm.rules
    charters = {key: _shape([it.boost], it.flaw) for key, it in rules.charters.items()}
    heartlands = {key: _shape([it.boost]) for key, it in rules.heartlands.items()}
    governments = {key: _shape([*it.boosts]) for key, it in rules.governments.items()}
    government = _pick(build.government, rules.governments, governments)
    ours = rules.governments.get(government.type)
    ranks = {skill: given.rank for skill, given in build.skills.items()}
    ranks |= {skill: max(1, ranks.get(skill, 0)) for skill in build.government.skills or (ours.skills if ours else ())}
    dc = party.event.dc
    return module.FoundrySheet(
        name=party.name,
        level=party.level,
        xp=party.xp.value,
        xp_threshold=party.xp.max,
        size=party.size,
        unrest=party.unrest.value if isinstance(party.unrest, Unrest) else party.unrest,
        turns_without_event=None if dc is None else math.ceil((_EVENT_DC - dc) / _EVENT_DC_DROP),
        fame=module.Stock(resources.fame.value, type=party.aspiration),
        resource_points=module.Stock(resources.points),
        commodities=module.Commodities(
            {kind: held.value for kind, held in resources.commodities.items() if held.value is not None}
        ),
        work_sites={
            kind: {"quantity": sites.value or sites.regular, "resources": sites.resource}
            for kind, sites in resources.work_sites.items()
        },
        ruin={
            _RUINS.get(ability, ability): module.RuinFigures(it.ruin.value, it.penalty, it.ruin.max)
            for ability, it in party.abilities.items()
        },
        ability_scores=_scores(party, party.level or (realm.kingdom.level if realm.founded else 1)),
        skill_ranks=ranks,
        charter=_pick(build.charter, rules.charters, charters),
        heartland=_pick(build.heartland, rules.heartlands, heartlands),
        government=government,
        leaders={role: module.Office(it.uuid, it.invested and bool(it.uuid)) for role, it in party.leadership.items()},
        features=[module.LevelChoices(_slot(feat), feat_id=_feat_id(feat)) for feat in party.feats],
        settlements=[module.Listed(name=_place_text(place)) for place in party.settlements.values()],
        modifiers=[module.Listed(name=one.label) for held in party.custom_modifiers.values() for one in held],
        notes={"gm": party.event.text},
    )


def _shape(boosts: list[str | None], flaw: str | None = None) -> _Shape:
    return {boost for boost in boosts if boost and boost != "free"}, flaw or ""


def _pick(choice: Choice, entries: Mapping[str, Entry], shapes: dict[str, _Shape]) -> module.Pick:
    """Goes by the id, then the name, then the boosts, since an old file has no ids and may be in another language."""
    for given in filter(None, (choice.id, choice.name)):
        if key := next((key for key, it in entries.items() if folded(given) in (folded(key), folded(it.name))), ""):
            return module.Pick(key)
    alike = [key for key, shape in shapes.items() if shape == _shape([*choice.boosts], choice.flaw)]
    is_clear = len(alike) == 1 and choice.boosts and not choice.id  # an unknown id is homebrew
    return module.Pick(alike[0] if is_clear else choice.name or choice.id)


def _scores(party: PartyKingdom, level: int) -> dict[str, int]:
    """Foundry works the scores out on loading, so the stored ones count only if they were typed by hand."""
    build = party.build
    if build.manual:
        return {ability: it.value for ability, it in party.abilities.items() if it.value is not None}
    choices = _choices(build)
    if not any(choice.boosts for choice in choices.values()):
        return {}
    scores: dict[str, int] = dict.fromkeys(Ability, 10)
    for what, choice in choices.items():
        if choice.flaw in scores:
            scores[choice.flaw] -= 2
        named = dict.fromkeys([*choice.boosts, *build.boosts.get(what, [])])
        scores = boosted(scores, [it for it in named if it in scores and it != choice.flaw][: len(choice.boosts)])
    for reached in (at for at in _BOOST_LEVELS if at <= level):
        scores = boosted(scores, build.boosts.get(str(reached), [])[:_BOOSTS_A_LEVEL])
    return scores


def _choices(build: Build) -> dict[str, Choice]:
    return {"charter": build.charter, "heartland": build.heartland, "government": build.government}


def _slot(feat: FeatItem) -> str:
    """A level's slot, which ends with that level. Any other place may end with digits that mean nothing."""
    return feat.location if re.fullmatch(r"kingdom-\d{1,2}", feat.location) else ""


def _feat_id(feat: FeatItem) -> str:
    """As the module writes it, such as `kingdom-assurance-trade`."""
    name = "-".join(re.findall(r"\w+", (feat.slug or feat.name).lower()))
    skill = feat.skill.lower().rpartition("-")[2]
    return f"{name.removesuffix(f'-{skill}')}-{skill}" if skill else name


def _place_text(place: Place) -> str:
    return f"{place.name} ({place.type})" if place.name and place.type else place.name


def _gaps(party: PartyKingdom) -> Iterator[tuple[str, str]]:
    dice = party.resources.dice
    if party.capital:
        yield f"The capital {quoted(party.capital)}", "the file has only its name. Add it with `/gm settlement`"
    if extra := dice.bonus - dice.penalty:
        why = "Foundry never resets them, and they may count a feat that the bot adds itself"
        yield f"Resource Dice ({signed(extra)})", f"{why}. If they still hold, add them with `/gm modifier`"
    if party.effects:
        yield f"Effects ({listed(map(quoted, party.effects))})", "add those that matter with `/gm modifier`"
    yield "Groups, trade agreements and war", "the file has none. Add them with `/gm group`"
    yield "Ongoing events", "the file has only notes. Start each where it is with `/gm event`"
    yield "Armies", "they are separate actors. Export each, and give it to `/gm import`"
    yield "The party's level", "the file has none. Give it with `/gm set`"
    yield (
        "Milestones",
        "the file has none. Give those that were earned with `/gm edit milestone`, then `/gm set` the XP back",
    )
