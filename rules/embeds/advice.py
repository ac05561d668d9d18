"""The card of `/advise`."""

from collections.abc import Sequence

from discord import Embed

from rules.advice.recommend import Advice
from rules.advice.worries_and_prospects import prospects, unspent_text, worries
from rules.base.wording import counted, shortened
from rules.core.actor import Actor
from rules.core.decisions import pressing_decisions
from rules.core.realm import Realm
from rules.derived.turn_phases import turn_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.turn import Phase
from rules.orders.allowances import allowances_text
from rules.orders.guidance import prospect

_LINE = 200  # characters of each reason, so that the whole card fits one page


def advice_embed(realm: Realm, actor: Actor, shown: Sequence[Advice]) -> Embed:
    is_open = realm.kingdom.turn.phase is Phase.ACTIVITIES
    said: set[str] = set()

    def unrepeated(need: str, result: str = "") -> str:
        """The text, without a need that an earlier line has stated."""
        kept = result if need in said else f"{need} {result}".strip()
        said.add(need)
        return plain(shortened(kept, _LINE))

    lead = []
    if waiting := pressing_decisions(realm):
        lead.append(f"First, {counted(len(waiting), 'choice is', 'choices are')} open: see `/turn show`.")
    if not shown:
        closed = f"{turn_text(realm)}, so no activities are open."
        lead.append("Nothing that is open to you now is worth a roll." if is_open else closed)
    picks = [
        f"{bold(f'{place}. {advice.plan.title}')} · {plain(prospect(realm, advice.plan))}\n"
        f"> {unrepeated(*advice.explain()) or 'For the same reason.'}"
        for place, advice in enumerate(shown, 1)
    ]
    dangers = [*worries(realm), *filter(None, [unspent_text(realm) if is_open else ""])]
    blocks = [
        Block("", [*lead, *picks]),
        Block("Watch", [f"• {worry}" for worry in map(unrepeated, dangers) if worry]),
        Block("Further ahead", [f"• {unrepeated(later)}" for later in prospects(realm)]),
    ]
    priority = realm.kingdom.progress.priority
    notes = [allowances_text(realm, actor) if is_open else "", "" if priority == "balance" else f"Priority: {priority}"]
    footer = "\n".join(filter(None, notes))
    return paginate(f"Advice for turn {realm.turn + (not is_open)}", blocks, footer=footer)[0]
