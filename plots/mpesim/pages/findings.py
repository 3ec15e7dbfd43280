"""The headlines of a sweep, in sentences, and the small tables that bear them out."""

from collections import Counter
from statistics import geometric_mean

import pandas as pd

from mpesim.figures.pareto import on_front
from mpesim.pages.capacity import capacity_table, saturation
from mpesim.pages.contests import INTERVALS, contests
from mpesim.pages.measures import Comparison, Measures
from mpesim.results.folder import FINISHED, Results
from mpesim.results.settings import Settings
from mpesim.text import counted, distinct_numbers, listed

MAX_BREAKDOWN = 16
RANDOM_SECTIONS = ("random_busy", "traffic")


def findings(results: Results, settings: Settings) -> list[str]:
    """The outcomes, which choices come out best, and the extremes of each result that is drawn."""
    measures = Measures.of(results, settings)
    verdicts = [*(it.verdict() for it in contests(measures)), _gains(measures)]
    limit = saturation(measures)
    sentences = [
        _outcomes(results.outcomes),
        ""
        if results.is_whole
        else f"The rest is of only the {len(measures.rows):,} rows read for drawing.",
        *([*verdicts, limit] if results.is_timed else [limit, *verdicts]),
        *(_extremes(measures, it) for it in dict.fromkeys([*measures.drawn, *settings.pareto])),
        *(_front(measures, settings.pareto[0], y) for y in settings.pareto[1:]),
        _seeds(measures) * any(it in FINISHED for it in results.outcomes),
    ]
    return [it for it in sentences if it]


def comparisons(results: Results, settings: Settings) -> list[Comparison]:
    measures = Measures.of(results, settings)
    ranks = [table for contest in contests(measures) for table in contest.tables()]
    limits = capacity_table(measures)
    return [*_best_gains(measures), *(ranks + limits if results.is_timed else limits + ranks)]


def _outcomes(counts: Counter[str]) -> str:
    if list(counts) == ["ok"]:
        return f"{counted(counts.total(), 'point')} ran, and none failed."
    shares = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.most_common())
    return f"{counted(counts.total(), 'point')} ran: {shares}."


def _seeds(measures: Measures) -> str:
    results = measures.results
    seeds = set(results.points.get("seed", []))
    if measures.are_means and len(seeds) > 1:
        text = (
            "These are means over the seeds, and a lead counts only if the 95% interval of the "
            "differences, seed by seed, excludes 0."
        )
        return text + " A failed point counts in no mean." * measures.has_failed_seeds
    study = results.study
    is_replayed = study.value("traffic.trace", {}) and not study.value("traffic.packet_mix", {})
    sections = [it for it in RANDOM_SECTIONS if it != "traffic" or not is_replayed]
    is_random = study.value("packets.start", {}) == "empty" or any(
        study.varies(it) or study.value(it, {}) for it in sections
    )
    if len(seeds) == 1 or (is_random and not seeds):
        return "There is one seed, so there is no interval, and a small difference may be chance."
    return ""


def _extremes(measures: Measures, name: str) -> str:
    values = measures.compared(name)
    if values.empty:
        return ""
    label = measures.title(name) + ", short of saturation," * measures.is_cut_short(name)
    least, most = (measures.amount(name, it) for it in distinct_numbers(values.min(), values.max()))
    if least == most:
        interval = measures.texts(name, values.index[:1].tolist())[0].partition(" (")[2]
        tail = " throughout" if len(values) > 1 else f" (95% interval: {interval}" * bool(interval)
        return f"{label} is {most}{tail}."
    top, bottom = (_place(measures, values, it) for it in (values.max(), values.min()))
    return f"{label} is at most {most} ({top}), and at least {least} ({bottom})."


def _place(measures: Measures, values: "pd.Series[float]", value: float) -> str:
    places = values.index[values == value]
    where = measures.wording.place(measures.keys, measures.rows.loc[places].iloc[0])
    return where + f"; and {counted(len(places) - 1, 'other point')}" * (len(places) > 1)


def _speedups(measures: Measures) -> "pd.Series[float]":
    return measures.compared("speedup") if "speedup" in measures.results.columns else pd.Series()


def _gains(measures: Measures) -> str:
    speedups = _speedups(measures)
    if speedups.empty:
        return ""
    low, high = (it[speedups.index] for it in measures.ends("speedup"))
    quicker, slower = (low > 1).sum(), (high < 1).sum()
    sure, level = (
        (", with 95% confidence", "too close to tell") if (low < high).any() else ("", "level")
    )
    counts = {"quicker": quicker, "slower": slower, level: len(speedups) - quicker - slower}
    shares = [f"{count:,} {verdict}" for verdict, count in counts.items() if count]
    baseline = measures.wording.baseline(measures.results.study.baseline) or "each case's own"
    if len(speedups) == 1:
        return f"Against the baseline ({baseline}){sure}, it is {shares[0].removeprefix('1 ')}."
    typical, _ = distinct_numbers(geometric_mean(speedups), 1)
    return (
        f"{len(speedups):,} {'means' if measures.are_means else 'points'} are set against the "
        f"baseline ({baseline}){sure}: {listed(shares)}. "
        f"Their geometric mean speed-up is {typical}."
    )


def _best_gains(measures: Measures) -> list[Comparison]:
    """The highest speed-up for each number of nodes, or else for each value of the first key."""
    speedups, wording = _speedups(measures), measures.wording
    rows = measures.rows.loc[speedups.index]
    keys = sorted(
        (it for it in measures.keys if len(set(rows[it])) > 1), key=lambda it: it != "nodes"
    )
    if not keys or len(set(rows[keys[0]])) > MAX_BREAKDOWN or keys == ["case"]:
        return []
    key, *others = keys
    places = speedups.groupby(rows[key], sort=False).idxmax().tolist()
    texts = measures.texts_with_seeds("speedup", places)
    lines = [
        [wording.value(key, row[key]), text, *(wording.value(it, row[it]) for it in others)]
        for (_, row), text in zip(rows.loc[places].iterrows(), texts, strict=True)
    ]
    title = f"The highest {measures.noun('speedup')}" if others else measures.title("speedup")
    return [
        Comparison(
            caption=f"{title}, by {measures.key_noun(key)}",
            headings=[wording.label(key), "Speed-up", *map(wording.label, others)],
            rows=lines,
            note=INTERVALS * any("(" in it for it in texts),
        )
    ]


def _front(measures: Measures, x: str, y: str) -> str:
    points = measures.results.points
    return (
        f"The Pareto front of {measures.noun(x)} and {measures.noun(y)} holds "
        f"{on_front(points, x, y).sum():,} of the {len(points):,} points."
    )
