"""A few lines on what this member can do next."""

from discord import Embed

from rules.actor import Actor, is_allowed, roles_of
from rules.decisions import may_answer
from rules.embeds.pages import Block, paginate
from rules.embeds.text import plain
from rules.leaders.roles import leader_text, player_roles
from rules.model.turn import Phase
from rules.realm import Realm
from rules.terms import Who
from rules.wording import counted, listed

_LOOKING = [
    "`/kingdom show` the sheet · `/map` the land",
    "`/rules` any activity, structure, event, feat or term",
    "`/log` what has happened",
]
_PLAYING = [
    "`/turn show` the board, with a button for everything",
    "`/claimhex`, `/hex`, `/settlement` and `/activity` if you'd rather type",
    "`/advise` what is worth doing · `/odds` the chances · `/steward` plays for you",
]
_RUNNING = [
    "`/gm undo` takes back anything · `/gm inbox` is what waits for you",
    "`/gm hex` describes land · `/gm set` and `/gm edit` correct the game",
    "`/gm schedule` sends reminders · `/gm rules` holds your house rules",
]


def help_embed(realm: Realm, actor: Actor) -> Embed:
    playing = realm.founded and is_allowed(realm, actor, Who.PLAYERS)
    roles = [leader_text(realm, role) for role in roles_of(realm, actor)]
    parts = listed(["the GM"] * actor.gm + roles) or ("a player" if playing else "watching")
    blocks = [
        Block("", [plain(f"You are {parts}."), next_step_line(realm, actor)]),
        Block("Play", _PLAYING if playing else []),
        Block("Look", _LOOKING if realm.founded else []),
        Block("Run the table", _RUNNING if actor.gm else []),
    ]
    return paginate(realm.kingdom.name if realm.founded else "Kingdom Bot", blocks)[0]


def next_step_line(realm: Realm, actor: Actor) -> str:
    if actor.barred and not actor.gm:
        return plain(actor.barred)
    return f"**Next:** {plain(_next_step(realm, actor))}"


def _next_step(realm: Realm, actor: Actor) -> str:
    if not realm.founded:
        if not actor.gm:
            return "wait for the GM to found the kingdom."
        if not realm.hexes:
            return "describe some land with `/gm hex`, or bring a map or a campaign with `/gm import`."
        return "found the kingdom with `/kingdom found`."
    if realm.kingdom.destroyed:
        return "the kingdom was destroyed. The GM can go back with `/gm undo`."
    if not is_allowed(realm, actor, Who.PLAYERS):
        return "to join in, ask the GM for a role, which they give with `/leader assign`."
    if waiting := sum(may_answer(realm, actor, decision) for decision in realm.campaign.decisions):
        return f"you have {counted(waiting, 'choice')} to make, in {'`/gm inbox`' if actor.gm else '`/turn show`'}."
    if actor.gm and not player_roles(realm):
        return "give each player a role with `/leader assign`, so that they can act."
    if realm.kingdom.turn.phase is Phase.OVER:
        return f"{'open' if actor.gm else 'the GM opens'} turn {realm.turn + 1} with `/turn start`."
    own = roles_of(realm, actor)
    if realm.kingdom.turn.phase is Phase.ACTIVITIES and not set(own) <= set(realm.kingdom.turn.done):
        return "take your activities from the board, then press Done."
    return f"{'close' if actor.gm else 'once everyone is done, close'} turn {realm.turn} with `/turn end`."
