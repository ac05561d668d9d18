from collections.abc import Iterator
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.client import Interaction
from bot.store.confirmations import Request
from cogs.gm.command_groups import gm
from cogs.kit.actions import act, carry_out
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting
from cogs.kit.odds_of_battle import battle_odds_card
from cogs.kit.replies import Message, reply
from cogs.kit.viewer import Viewer, look_as_gm
from rules.base.name_matching import split_list
from rules.base.refusal import Refusal
from rules.battles.gm_actions import HaltBattle, SetUpBattle, Smite, StartBattle, checked_setup, setup_at
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in, own_armies
from rules.derived.hex_lookup import find_hex

_NONE = "-"


def _is_contested(viewer: Viewer, hex_id: str) -> bool:
    battle = viewer.realm.campaign.battle or viewer.realm.campaign.last_battle
    return (battle is not None and battle.hex == hex_id) or bool(armies_in(viewer.realm, hex_id, enemy=True))


def _features(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (Option(key, it.name, it.summary) for key, it in viewer.realm.rules.battles.features.items())


def _enemies_in_battle(viewer: Viewer, filled: Filled) -> list[Option]:
    battle = viewer.realm.campaign.battle
    return [Option(it.army, it.name) for it in (battle.fighters if battle else ()) if it.enemy and it.is_standing]


def _listed(typed: str) -> tuple[str, ...] | None:
    parts = tuple(split_list(typed))
    return () if parts == (_NONE,) else parts or None


def _require_latest_battle_in(realm: Realm, hex_id: str) -> None:
    battle = realm.campaign.battle or realm.campaign.last_battle
    if battle and battle.hex != hex_id:
        raise Refusal(f"The latest battle is at {realm.place(battle.hex)}, not {realm.place(hex_id)}.")


@gm.command()
@app_commands.describe(
    hex="Where",
    do="Left out, start or change",
    field="rain, darkness; - clears",
    command="You play the enemy",
    pcs="Armies with a PC",
    champion="The PCs' own fight",
    magic="Our bonus",
    enemy_magic="Theirs",
    smite="Beaten by magic",
)
@autocomplete(
    hex=known_hexes(_is_contested, gm=True),
    field=suggesting(_features, several=True),
    pcs=suggesting(lambda viewer, _: (Option(it.key, it.name) for it in own_armies(viewer.realm)), several=True),
    smite=suggesting(_enemies_in_battle),
)
async def battle(
    interaction: Interaction,
    hex: str,
    do: Literal["odds", "prepare", "halt", "undo"] | None = None,
    field: str = "",
    command: bool | None = None,
    pcs: str = "",
    champion: Literal["awaited", "won", "lost", "none"] | None = None,
    magic: Range[int, 0, 2] | None = None,
    enemy_magic: Range[int, 0, 2] | None = None,
    smite: str = "",
) -> None:
    """Start or run a battle."""
    viewer = await look_as_gm(interaction)
    realm, hex_id = viewer.realm, find_hex(viewer.realm, hex, unexplored=True)
    given: dict[str, Any] = {
        "features": _listed(field),
        "pcs": _listed(pcs),
        "champion": "" if champion == "none" else champion,
        "magic": magic,
        "enemy_magic": enemy_magic,
        "gm_commands": command,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    setup, running = replace(setup_at(realm, hex_id), **changes), realm.campaign.battle
    if smite or do in ("halt", "undo"):
        if changes or (smite and do):
            raise Refusal("A halt, an undo and a smite each go alone. Give the other options in a second command.")
        _require_latest_battle_in(realm, hex_id)
    if smite or do == "halt":
        await act(interaction, Smite(smite) if smite else HaltBattle(), private=True)
    elif do == "undo":
        await carry_out(interaction, Request(private=True, undo_battle=True))
    elif do == "odds":
        card = await battle_odds_card(interaction, viewer, hex_id, checked_setup(realm, hex_id, setup), for_gm=True)
        await reply(interaction, Message(card), ephemeral=True)
    elif do == "prepare" or (changes and running and running.hex == hex_id):
        await act(interaction, SetUpBattle(hex_id, setup), private=True)
    else:
        await act(interaction, StartBattle(hex_id, setup), private=True)
