"""A member takes a role that the GM has offered to the table."""

from msgspec.structs import replace

from bot.table import Caller, Table
from bot.write_path import Games, Played
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.actor import roles_of_seat
from rules.derived.leader_roles import free_roles
from rules.leaders.assignment import AssignLeader


async def take_free_role(games: Games, caller: Caller, member_id: int, role: Role) -> Played:
    """The GM's offer stands for their appointment, so the bot makes it with a GM's rights."""
    async with games.tables.locked(caller) as table:
        _require_free(table, caller, member_id, role)
        table = await games.save_settings(table, table.with_seat(member_id))
        appointment = AssignLeader(role, seat=table.settings.seats[member_id], member_name=caller.name, swaps=True)
        offer = replace(caller, name="The offer of roles", member_id=None)
        return await games.play_locked(offer, table, appointment, ())


def _require_free(table: Table, caller: Caller, member_id: int, role: Role) -> None:
    realm, actor = table.for_players, table.actor(caller)
    if actor.barred and not actor.gm:
        raise Refusal(actor.barred)
    if table.settings.player_role_id and not (actor.player or actor.gm):
        raise Refusal("Only members with this table's player role can take a leader's role. Ask the GM for it.")
    held = roles_of_seat(realm, table.settings.seats.get(member_id))
    # Once play has begun, a change of role is a move in the game, which New Leadership makes at a price.
    may_move = realm.turn == 0 and role not in held and not any(realm.kingdom.leaders[it].companion for it in held)
    if held and not may_move:
        raise Refusal(f"You are the {held[0].label} already. The GM can move you with `/leader assign`.")
    if role not in free_roles(realm):
        raise Refusal(f"{realm.kingdom.leaders[role].name} is the {role.label}. Take a free role, or ask the GM.")
