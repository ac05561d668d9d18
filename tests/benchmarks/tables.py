"""The figures as Markdown, each beside its target. Lists of three are for the new, large and tenfold kingdoms."""

from itertools import pairwise
from statistics import median

from tests.benchmarks.cases import BULK

_SIZES = ("New", "Large", "10 × large")
_SLOWEST = 5
RATIO, COMPLETION_SECONDS, PICTURE_SECONDS, GROWTH = 3, 0.010, 0.050, 12
ON_ART_SECONDS, ART_MEGABYTES = 0.100, 100
ADVICE_SECONDS = 0.250
GRIDS_FOUND, GRID_SECONDS = 0.95, 3
STEP_MS, NEIGHBOUR_MS, FILE_MEGABYTES = 100, 250, 150
FLAT_MEGABYTES = 0.5  # for each turn in the second half of a time skip


def interactions(timings, *, everything):
    new, large, tenfold = timings
    ratios = {name: max(size.cases.get(name, 0) / size.floor for size in (new, large)) for name in large.cases}
    single = _slowest_first(ratios, lambda name: name not in BULK and name != "/claimhex")
    over = [name for name in single if ratios[name] > RATIO]

    def row(name, seconds, target=None):
        ratio = max((seconds[0] or 0) / new.floor, (seconds[1] or 0) / large.floor)
        verdict = f"{target}×: {_verdict(ratio <= target)}" if target and ratio else ""
        return [name, *map(_ms, seconds), f"{ratio:.2f}×" if ratio else "", verdict]

    def case_row(name, target=None):
        return row(f"`{name}`", [timing.cases.get(name) for timing in timings], target)

    rows = [row("The floor", [timing.floor for timing in timings])]
    rows += [case_row("/claimhex", RATIO)] * ("/claimhex" in large.cases)
    middle = [median([timing.cases[name] for name in single if name in timing.cases] or [0]) for timing in timings]
    rows.append(row(f"The median of {len(single)} other cases", middle, RATIO))
    rows += [case_row(name, RATIO) for name in single[: None if everything else max(_SLOWEST, len(over))]]
    rows += [case_row(name) for name in _slowest_first(large.cases, BULK.__contains__)]
    for cells in (cells for cells in rows if cells[0] == "`/advise`"):
        cells[-1] = f"{ADVICE_SECONDS * 1000:.0f} ms: {_verdict(large.cases['/advise'] <= ADVICE_SECONDS)}"
    _table(["Dispatch to reply, ms", *_SIZES, "New or large ÷ floor", "Target"], rows)

    completions = _slowest_first(large.completions, bool)
    rows = [
        _against(f"`{name}`", [timing.completions.get(name) for timing in timings], COMPLETION_SECONDS)
        for name in completions[: None if everything else _SLOWEST]
    ]
    _table([f"The slowest of {len(completions)} autocompletes, ms", *_SIZES, "Target"], rows)

    small, big = large.cases | large.completions, tenfold.cases | tenfold.completions
    growth = {name: big[name] / small[name] for name in small.keys() & big.keys()}
    steepest = _slowest_first(growth, bool)
    shown = steepest[: None if everything else _SLOWEST]
    rows = [[f"`{name}`", f"{growth[name]:.1f}×", f"{GROWTH}×: {_verdict(growth[name] <= GROWTH)}"] for name in shown]
    within = sum(ratio <= GROWTH for ratio in growth.values())
    _table([f"The steepest growth ({within} of {len(growth)} cases meet it)", "10 × large ÷ large", "Target"], rows)


def gaps(timings):
    uncovered = set.intersection(*(timing.uncovered for timing in timings))
    print(f"\nCommands, autocompletes and buttons with no case: {', '.join(sorted(uncovered)) or 'none'}.")
    for name, why in timings[1].impossible.items():
        print(f"Not possible on this large kingdom: {name} ({why})")


def pictures(timings):
    rows = [_against(name, [timing[name] for timing in timings], PICTURE_SECONDS) for name in timings[0]]
    _table(["Pictures, warm, ms", *_SIZES, "Target"], rows)


def map_art(warm, cold, servers, cached, resident, peak):
    rows = [_against(name, [timing[name] for timing in warm], ON_ART_SECONDS) for name in warm[0]]
    _table(["On a GM's picture, warm, ms", *_SIZES, "Target"], rows)
    rows = [[f"A cold map: {name}", f"{seconds:.2f} s", ""] for name, seconds in cold.items()]
    target = f"{ART_MEGABYTES} MB: {_verdict(cached <= ART_MEGABYTES)}"
    rows.append([f"Pictures kept in memory, once {servers} servers have drawn theirs", f"{cached:.0f} MB", target])
    rows.append(["…the whole process's growth", f"{resident:.0f} MB (at its peak, {peak:.0f} MB)", ""])
    _table(["A GM's picture, cold", "Measured", "Target"], rows)


def hosting(crowd, campaign, memory):
    (actions, size), (large, tenfold) = campaign, memory

    def row(name, figure, unit, limit, remark=""):
        return [name, f"{figure:.1f} {unit} {remark}".strip(), f"{limit} {unit}: {_verdict(figure <= limit)}"]

    waited = f"({crowd['deferred']} deferred; the floor takes {crowd['floor']:.1f} s)"
    rows = [
        row("1,000 guilds claim at once: the last acknowledgement", crowd["acknowledged"], "s", 3, waited),
        ["…and the last picture", f"{crowd['finished']:.0f} s", ""],
        row("10,000 stored guilds: launch to ready", crowd["ready"], "s", 3),
        row("…peak memory with 1,000 active", crowd["active"], "MB", 250, f"({crowd['idle']:.0f} MB with none)"),
        row("Memory of 10 × large ÷ large", tenfold / large, "×", GROWTH, f"(large: {large / 1e3:.0f} KB)"),
        row("100 turns of a large kingdom, on disk", size / 1e6, "MB", 10, f"({actions:,} actions)"),
    ]
    _table(["Hosting", "Measured", "Target"], rows)


def neighbours(steps, attacks, skip, *, everything):
    """`steps` has each case's longest, by kingdom. `attacks` and `skip` are from `tests.benchmarks.worst_server`."""

    def worst(title, figures, unit, limit):
        name = max(figures, key=figures.get)
        return [title, f"{figures[name]:.0f} {unit}: {name}", f"{limit} {unit}: {_verdict(figures[name] <= limit)}"]

    def of_attacks(figure):
        return {name: found[figure] for name, found in attacks.items() if figure in found}

    longest = {f"`{case}`, {kingdom}": 1000 * it[0] for kingdom, cases in steps.items() for case, it in cases.items()}
    longest |= of_attacks("step_ms")
    rows = [
        worst(f"The longest step of the event loop, in {len(longest):,} cases", longest, "ms", STEP_MS),
        worst("Another server's command, while one does its worst", of_attacks("wait_ms"), "ms", NEIGHBOUR_MS),
        worst("Memory for any one file, picture or burst of commands", of_attacks("megabytes"), "MB", FILE_MEGABYTES),
    ] if attacks else []  # fmt: skip
    if skip:
        (_, early), (_, middle), (_, late) = skip[1], skip[len(skip) // 2], skip[-1]
        seconds = [after - before for (before, _), (after, _) in pairwise(skip)]
        grown, half = (late - middle) / (len(skip) - 1 - len(skip) // 2), len(seconds) // 2
        memory = f"{early:.0f} MB after turn 1, {late:.0f} MB after turn {len(skip) - 1}"
        rows.append(["A time skip's memory, at 10 × large", memory, f"flat: {_verdict(grown <= FLAT_MEGABYTES)}"])
        times = f"{median(seconds[:half]):.1f} s in the first half, {median(seconds[half:]):.1f} s in the second"
        rows.append(["…and its CPU time for a turn", times, ""])
    _table(["Neighbours", "The worst", "Target"], rows)
    if everything:
        whole = {f"`{case}`, {kingdom}": it[1] for kingdom, cases in steps.items() for case, it in cases.items()}
        rows = [[name, f"{longest[name]:.0f}", f"{whole[name]:.1f}"] for name in _slowest_first(longest, whole.get)]
        _table(["Case", "Longest step, ms", "In all, s"], rows)
        figures = "step_ms", "wait_ms", "megabytes", "seconds"
        rows = [
            [name, *(f"{found.get(it, 0):.0f}" for it in figures), found["reply"]] for name, found in attacks.items()
        ]
        _table(["One server's worst", "Longest step, ms", "Another's wait, ms", "MB", "In all, s", "Reply"], rows)


def _against(name, seconds, limit):
    return [name, *map(_ms, seconds), f"{limit * 1000:.0f} ms: {_verdict(seconds[1] <= limit)}"]


def _slowest_first(seconds, wanted):
    return sorted(filter(wanted, seconds), key=seconds.get, reverse=True)


def _ms(seconds):
    return f"{seconds * 1000:.1f}" if seconds else "–"


def map_reading(outcomes, without_hexes, seconds, guesses, memory):
    (imagined, tried), maps, right, wrong = without_hexes, outcomes.total(), outcomes["right"], outcomes["wrong"]
    timing = f"{max(seconds):.1f} s (median {median(seconds):.1f} s)"
    rows = [
        [f"The right grid, of {maps} maps", str(right), f"{GRIDS_FOUND:.0%}: {_verdict(right >= GRIDS_FOUND * maps)}"],
        ["…none found", str(outcomes["none"]), ""],
        ["…a wrong one", str(wrong), f"0: {_verdict(not wrong)}"],
        [f"A grid on {tried} maps with squares or no lines", str(imagined), f"0: {_verdict(not imagined)}"],
        ["Opening and searching, at worst", timing, f"{GRID_SECONDS} s: {_verdict(max(seconds) <= GRID_SECONDS)}"],
        ["Terrain right at the first guess", f"{sum(guesses) / len(guesses):.0%} of {len(guesses):,} hexes", ""],
    ]
    for name, used in memory.items():
        target = f"{FILE_MEGABYTES} MB: {_verdict(used <= FILE_MEGABYTES)}"
        rows.append([f"Memory for 30 megapixels: {name}", f"{used:.0f} MB", target])
    _table(["Reading a map's picture", "Measured", "Target"], rows)


def _verdict(met):
    return "met" if met else "**missed**"


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    print("", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)
