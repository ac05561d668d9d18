"""The odds of a battle, for the cards that come before an attack."""

from dataclasses import replace

from discord import Embed

from bot.client import Interaction
from cogs.kit.replies import Message
from cogs.kit.viewer import Viewer
from rules.armies.offensive_gambit import OFFENSIVE_GAMBIT
from rules.battles.battle_odds import battle_odds
from rules.battles.muster import fit_armies, has_two_sides
from rules.embeds.battle import battle_odds_embed
from rules.model.battles import Setup
from rules.orders.order import Plan


async def battle_odds_card(
    interaction: Interaction, viewer: Viewer, hex_id: str, setup: Setup, *, for_gm: bool
) -> Embed:
    realm = viewer.table.for_gm if for_gm else viewer.table.for_players

    def card() -> Embed:
        return battle_odds_embed(realm, battle_odds(realm, hex_id, setup, for_gm=for_gm), for_gm=for_gm)

    return await interaction.client.workers.heavy(viewer.table.guild_id, card)


async def with_battle_odds(interaction: Interaction, viewer: Viewer, plan: Plan, message: Message) -> Message:
    """If the plan is an attack, the players' odds follow its card, next to the buttons."""
    if plan.activity.key != OFFENSIVE_GAMBIT or not has_two_sides(fit_armies(viewer.realm, plan.scene.hex)):
        return message
    odds = await battle_odds_card(interaction, viewer, plan.scene.hex, Setup(), for_gm=False)
    return replace(message, embed=odds, above=message.embeds)
