"""A few lines on what this member can do next."""

from discord import Embed

from rules.base.terms import Who
from rules.base.wording import counted, listed
from rules.core.actor import Actor, is_allowed, roles_of
from rules.core.decisions import may_answer
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text, player_roles
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, paginate
from rules.model.turn import Phase

# One entry to a line, each short enough not to wrap on a phone.
_LOOKING = [
    "`/kingdom show` the sheet",
    "`/map` the land",
    "`/rules` look anything up",
    "`/log` what has happened",
]
_PLAYING = [
    "`/turn show` the board and its buttons",
    "`/claimhex` claim a hex",
    "`/hex` roads, farms and forts",
    "`/settlement` build or found",
    "`/army` raise and lead armies",
    "`/activity` any activity, by name",
    "`/advise` what is worth doing",
    "`/odds` your chances",
    "`/steward` plays your turn for you",
]
_RUNNING = [
    "`/gm undo` take anything back",
    "`/gm inbox` what waits for you",
    "`/gm hex` describe land",
    "`/gm reward` give XP, RP and more",
    "`/gm table story` prepare an event",
    "`/gm set` change a figure",
    "`/gm edit` correct anything else",
    "`/gm schedule` send reminders",
    "`/gm rules` your house rules",
]


def help_embed(realm: Realm, actor: Actor) -> Embed:
    playing = realm.founded and is_allowed(realm, actor, Who.PLAYERS)
    roles = [leader_text(realm, role) for role in roles_of(realm, actor)]
    parts = listed(["the GM", *roles] if actor.gm else roles) or ("a player" if playing else "watching")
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
            return "press Set up, which leads you to turn 1. Or begin the map with `/gm hex` or `/gm import`."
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
        return "take your activities from the board or a result's Next button, then press Done."
    return f"{'close' if actor.gm else 'once everyone is done, close'} turn {realm.turn} with `/turn end`."
