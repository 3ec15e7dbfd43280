"""The Pareto fronts of one result against others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from mpesim.figures.chart import ONE_PANEL_INCHES, PAGE_INCHES
from mpesim.figures.render import Drawing, PaperFigure
from mpesim.results.cells import numbers
from mpesim.results.folder import KEYS, Results, csv_of
from mpesim.results.selection import apply_where
from mpesim.results.settings import Settings
from mpesim.results.tables import keep
from mpesim.results.wording import Wording
from mpesim.text import counted, in_sentence, listed, tick, wrap

MORE_IS_BETTER = (
    "mttf",
    "throughput",
    "speedup",
    "saved",
    "utilisation",
    "accepted",
    "fair",
    "least",
)
MAX_NAMED = 10
MAX_VECTOR_POINTS = 2000
LOG_SPAN = 8


def on_front(rows: pd.DataFrame, x: str, y: str) -> "pd.Series[bool]":
    """Whether no other row is as good in both results, and better in one."""
    costs = pd.DataFrame({"x": _cost(rows, x), "y": _cost(rows, y)})
    ranked = costs.dropna().drop_duplicates().sort_values(["x", "y"])
    front = ranked[ranked["y"] < ranked["y"].cummin().shift(fill_value=np.inf)]
    return pd.Series(
        pd.MultiIndex.from_frame(costs).isin(pd.MultiIndex.from_frame(front)), index=rows.index
    )


def draw_pareto(results: Results, settings: Settings) -> Drawing:
    x, *ys = settings.pareto
    keys = results.names("key")
    rows = apply_where(results.points, settings.where)
    wording = Wording.of(results, settings.labels)
    title = wording.title
    if len(results.points) < results.outcomes.total():
        rows = _with_every_front(rows, results, settings)
        title += f"\nThe fronts are of all the points, but only {len(rows):,} are drawn"
    fronts = {y: on_front(rows, x, y) for y in ys}
    width = settings.width or (PAGE_INCHES if len(fronts) > 1 else ONE_PANEL_INCHES)
    named = min(MAX_NAMED, max(front.sum() for front in fronts.values()))
    figure = PaperFigure(figsize=(width, 0.7 * width / len(fronts) + 0.9 + 0.15 * named))
    figure.set_layout_engine("constrained")
    figure.suptitle(wrap(title.strip(), 70))
    panels = figure.subplots(1, len(fronts), squeeze=False)[0]
    for axes, (y, front) in zip(panels, fronts.items(), strict=True):
        best = rows[front].sort_values(x, key=numbers, kind="stable")
        _draw_points(axes, rows, best, x, y)
        _scale_axes(axes, rows, x, y, settings.yscale)
        names = wording.values(keys, best[keys].to_numpy().tolist())
        _name_points(axes, best[[x, y]], names, ", ".join(map(wording.label, keys)))
        axes.set(xlabel=wording.axis_label(x), ylabel=wording.axis_label(y))

    table = rows[list(dict.fromkeys([*keys, x, *ys]))].copy()
    for y, front in fronts.items():
        table[f"on_front_{y}"] = front.map({True: "true", False: "false"})
    table = table.join(rows[results.names("dependent")])
    sizes = [f"{it.sum():,} for {in_sentence(wording.label(y))}" for y, it in fronts.items()]
    description = (
        f"Scatter plots of {counted(len(rows), 'point')} against {in_sentence(wording.label(x))}. "
        f"The points on the Pareto front number {listed(sizes)}."
    )
    return Drawing("pareto", figure, description, csv_of(table, results.columns))


def _with_every_front(rows: pd.DataFrame, results: Results, settings: Settings) -> pd.DataFrame:
    """Adds what thinning took from the fronts: one point for each place on them."""
    x, *ys = settings.pareto
    names = list(dict.fromkeys([*results.names(*KEYS), *settings.pareto, *settings.where]))
    fronts = dict.fromkeys(ys, rows[names].head(0))
    for part in results.table.parts(names):
        for y, front in fronts.items():
            rivals = pd.concat([front, keep(part, settings.where)]).drop_duplicates([x, y])
            fronts[y] = rivals[on_front(rivals, x, y)]
    joined = pd.concat([rows[names], *fronts.values()])
    return joined[~joined.index.duplicated()].sort_index()


def _cost(rows: pd.DataFrame, name: str) -> "pd.Series[float]":
    return -numbers(rows[name]) if name.startswith(MORE_IS_BETTER) else numbers(rows[name])


def _draw_points(axes: Axes, rows: pd.DataFrame, best: pd.DataFrame, x: str, y: str) -> None:
    (cloud,) = axes.plot(numbers(rows[x]), numbers(rows[y]), "o", color="0.6", fillstyle="none")
    cloud.set_rasterized(len(rows) > MAX_VECTOR_POINTS)
    steps = "steps-pre" if x.startswith(MORE_IS_BETTER) else "steps-post"
    axes.plot(numbers(best[x]), numbers(best[y]), "o-", color="C1", drawstyle=steps)


def _scale_axes(axes: Axes, rows: pd.DataFrame, x: str, y: str, yscale: str) -> None:
    if _spans_widely(numbers(rows[x])):
        axes.set_xscale("log")
    if _spans_widely(numbers(rows[y])) if yscale == "auto" else yscale == "log":
        axes.set_yscale("log")
    for axis, name in ((axes.xaxis, x), (axes.yaxis, y)):
        is_log = axis.get_scale() == "log" and _spans_widely(numbers(rows[name]))
        axis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=4) if is_log else MaxNLocator(4))
        axis.set_major_formatter(lambda value, _: tick(value, ""))
        axis.set_minor_formatter(NullFormatter())
    axes.margins(0.1)


def _spans_widely(values: "pd.Series[float]") -> bool:
    return bool(0 < LOG_SPAN * values.min() <= values.max())


def _name_points(axes: Axes, best: pd.DataFrame, names: Sequence[str], keys: str) -> None:
    """Numbers the front's points, or an even spread of them, and lists them under the panel."""
    places = list(zip(numbers(best.iloc[:, 0]), numbers(best.iloc[:, 1]), strict=True))
    ties: dict[tuple[float, float], list[str]] = {}
    for place, name in zip(places, names, strict=True):
        ties.setdefault(place, []).append(name)
    stride = max(1, -(-len(ties) // MAX_NAMED))
    lines = ["On the front" if stride == 1 else f"One in {stride} on the front", wrap(keys, 50)]
    for number, (place, tied) in enumerate(list(ties.items())[::stride], start=1):
        axes.annotate(
            str(number), place, (-3, -3), textcoords="offset points", ha="right", va="top"
        )
        others = f" (and {len(tied) - 1} more)" if len(tied) > 1 else ""
        lines.append(wrap(f"{number}  {tied[0]}{others}", 50))
    axes.annotate(
        "\n".join(lines),
        (0, 0),
        (0, -34),
        xycoords="axes fraction",
        textcoords="offset points",
        va="top",
        fontsize="small",
    )
