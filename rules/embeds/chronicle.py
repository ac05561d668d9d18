"""The chronicle, as a card and as a page for a wiki."""

from rules.base.wording import counted
from rules.chronicle.chapters import chapters
from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate

CHART_FILE, GROWTH_FILE = "chart.png", "growth.gif"
_ON_THE_CARD = 8


def chronicle_pages(realm: Realm, _: str = "") -> Pages:
    told = chapters(realm)
    notable = [chapter for chapter in reversed(told) if chapter.news]
    lines = [f"{bold(chapter.title)}: {plain(' · '.join(chapter.news))}" for chapter in notable]
    title, now = f"The chronicle of {realm.kingdom.name}", told[-1].annal
    lead = Block("", [f"{counted(now.turn, 'turn')} · level {now.level} · Size {now.size} · {now.xp:,} XP in all"])
    runs = [lines[start : start + _ON_THE_CARD] for start in range(0, len(lines), _ON_THE_CARD)] or [[]]
    return [page for run in runs for page in paginate(title, [lead, Block("Turn by turn", run)])]


def chronicle_markdown(realm: Realm) -> str:
    told = chapters(realm)
    lines = [f"# The chronicle of {plain(realm.kingdom.name)}", ""]
    lines += [f"![Size, Unrest, RP and XP by turn]({CHART_FILE})", "", f"![The kingdom's growth]({GROWTH_FILE})", ""]
    lines += ["| Turn | Level | Size | Unrest | RP | XP in all |", "|--:|--:|--:|--:|--:|--:|"]
    annals = (chapter.annal for chapter in told)
    lines += [f"| {it.turn} | {it.level} | {it.size} | {it.unrest} | {it.rp} | {it.xp} |" for it in annals]
    for chapter in told:
        news = [f"- {plain(line)}" for line in chapter.news]
        nothing = "No activities were taken." if chapter.annal.activities == 0 else "Only its figures are recorded."
        lines += ["", f"## {plain(chapter.title)}", "", *(news or [nothing])]
    return "\n".join([*lines, ""])
