from rules.action import Action
from rules.game import Game
from rules.leaders.seating import earn_council_milestone
from rules.model.founding import Draft
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.leaders import Leader
from rules.model.progress import TakenFeat
from rules.model.settlements import Settlement
from rules.naming import clean_name
from rules.realm import Realm
from rules.refusal import Refusal
from rules.settlements.allegiance import gain_settlement
from rules.terms import Rank, Role
from rules.territory.finding import find_hex
from rules.territory.holding import join_hexes
from rules.wording import listed


class FoundQuickly(Action, frozen=True):
    name: str
    hex: str
    capital: str

    def apply(self, game: Game) -> None:
        draft = recommended_draft(game, self.name, self.hex, self.capital)
        draft.leaders = {role: Leader(f"NPC {role.label}") for role in Role}
        found(game, draft)


def fitting_heartlands(realm: Realm, tile: Hex) -> list[str]:
    return [
        heartland.key
        for heartland in realm.rules.heartlands.values()
        if set(heartland.terrains) & set(tile.terrains) or any(tile.has(kind) for kind in heartland.features)
    ]


def recommended_draft(realm: Realm, name: str, typed_hex: str, capital: str) -> Draft:
    if realm.founded:
        raise Refusal(f"{realm.kingdom.name} is already founded here. `/kingdom show` has its sheet.")
    hex_id = find_hex(realm, typed_hex)
    tile, advice = realm.hexes[hex_id], realm.rules.recommended
    if tile.is_water or tile.is_dangerous or hex_id in realm.settlements:
        raise Refusal(
            f"A capital needs safe, dry, unsettled land. Pick another hex, or change {hex_id} with `/gm hex`."
        )
    charter, government = realm.rules.charters[advice.charter], realm.rules.governments[advice.government]
    return Draft(
        clean_name(name, "kingdom's name"),
        hex_id,
        clean_name(capital, "capital's name"),
        charter.key,
        fitting_heartlands(realm, tile)[0],
        government.key,
        next(ability for ability in advice.boosts if ability is not charter.boost),
        next(ability for ability in advice.boosts if ability not in government.boosts),
        list(advice.boosts[:2]),
        list(advice.invested[:4]),
        [skill for skill in advice.skills if skill not in government.skills][:4],
    )


def found(game: Game, draft: Draft) -> None:
    rules = game.rules
    charter, government = rules.charters[draft.charter], rules.governments[draft.government]
    heartland = rules.heartlands[draft.heartland]
    kingdom = Kingdom(draft.name, draft.charter, draft.heartland, draft.government, draft.renown)
    kingdom.leaders, kingdom.invested = draft.leaders, draft.invested
    kingdom.ranks = dict.fromkeys([*government.skills, *draft.skills], Rank.TRAINED)
    kingdom.progress.feats.append(TakenFeat(government.feat))
    chosen = (draft.charter_boost, draft.government_boost, *draft.free_boosts)
    for ability in filter(None, (charter.boost, heartland.boost, *government.boosts, *chosen)):
        kingdom.scores[ability] += 2
    if charter.flaw:
        kingdom.scores[charter.flaw] -= 2
    game.campaign.kingdom, game.campaign.draft = kingdom, None
    game.report.title = f"{kingdom.name} is founded"
    game.note(government.name, f"{charter.name} charter, {heartland.name} heartland")
    game.note("Abilities", " · ".join(f"{ability.label} {score}" for ability, score in kingdom.scores.items()))
    game.note("Trained", listed(skill.label for skill in kingdom.ranks))
    join_hexes(game, [draft.hex], "is the heartland", earns_xp=False)
    gain_settlement(game, Settlement(draft.capital, draft.hex), "founded with it")
    earn_council_milestone(game)
    game.report.footer = "Next: /leader assign gives players their roles, and /turn start opens turn 1."
