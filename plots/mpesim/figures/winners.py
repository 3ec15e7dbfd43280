"""A map of the quickest series, over the x axis and one more key."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mpesim.errors import BadInputError
from mpesim.figures.chart import PAGE_INCHES
from mpesim.figures.chart_plan import Chart, plan_charts
from mpesim.figures.render import PaperFigure
from mpesim.results.cells import numbers
from mpesim.results.folder import Results
from mpesim.results.selection import combinations, groups, spread
from mpesim.results.settings import Settings
from mpesim.text import in_sentence, listed, wrap

MAX_COLUMNS = 12
ROW_INCHES = 0.36
MARGIN_INCHES = 1.1
CHARACTERS_AN_INCH = 15
LEAD = "lead"


def plan_winners(results: Results, settings: Settings) -> list[Chart]:
    """Each chart's rows are the quickest of a cell, with the next quickest's time over theirs."""
    if settings.winners is None:
        return []
    if settings.winners in (settings.x, *(settings.series or ())):
        raise BadInputError(f"plot.winners: {settings.winners} is already x or a series")
    charts = plan_charts(
        results, replace(settings, y=["time_ns"], yscale="auto", panels=[settings.winners])
    )
    return [_quickest_of(chart) for chart in charts]


def _quickest_of(chart: Chart) -> Chart:
    layout, rows = chart.layout, chart.data
    if not layout.x or layout.x != layout.along or not layout.series:
        raise BadInputError(
            "plot.winners: a map needs two more swept keys, for x and for the rivals; sweep them"
        )
    notes = [*chart.notes, "Under each name: the time of the next quickest, over its own."]
    if (total := rows[layout.x].nunique()) > MAX_COLUMNS:
        rows = spread(rows, [layout.x], MAX_COLUMNS)
        notes.append(f"Only {MAX_COLUMNS} of the {total} columns are drawn.")
    cells = []
    for rivals in groups(rows, [*layout.panels, layout.x]).values():
        times = numbers(rivals[chart.fields.y])
        lead = times[times > times.min()].min() / times.min()
        cell = "" if pd.isna(lead) else f"{lead:.6g}"
        cells.append(rivals[times == times.min()].assign(**{LEAD: cell}))
    stem = chart.stem.replace(chart.y, "winners")
    return replace(chart, stem=stem, notes=notes, data=pd.concat(cells))


def describe_winners(chart: Chart) -> str:
    layout, wording = chart.layout, chart.wording
    across, down = (in_sentence(wording.label(it)) for it in (str(layout.x), *layout.panels))
    cells = groups(chart.data, layout.series)
    names = wording.values(layout.series, cells)
    shares = [f"{name} in {len(it)}" for name, it in zip(names, cells.values(), strict=True)]
    total = len(combinations(chart.data, [*layout.panels, str(layout.x)]))
    return (
        f"Map of the quickest choice, over {across} and {down}. Of its {total} cells, the "
        f"quickest, alone or tied, is {listed(shares, len(shares))}."
    )


def draw_winners(chart: Chart, width: float | None = None) -> Figure:
    width = width or PAGE_INCHES
    layout, wording = chart.layout, chart.wording
    across, down = [str(layout.x)], layout.panels
    columns, rows = combinations(chart.data, across), combinations(chart.data, down)
    characters = int(CHARACTERS_AN_INCH * width)

    figure = PaperFigure(
        figsize=(width, MARGIN_INCHES + ROW_INCHES * len(rows)), layout="constrained"
    )
    axes = figure.add_subplot()
    for (row, column), winners in groups(chart.data, [*down, *across]).items():
        tied = combinations(winners, layout.series)
        x, y = columns.index((column,)), rows.index((row,))
        fill = to_rgba(chart.looks[tied[0]].colour, 0.3 if len(tied) == 1 else 0)
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill, edgecolor="0.6", lw=0.4))
        text = _cell_text(wording.values(layout.series, tied), winners[LEAD].iloc[0])
        axes.text(x, y, text, ha="center", va="center", in_layout=False)
    _fit_text(axes, characters / (len(columns) + 1))

    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(-0.5, len(rows) - 0.5))
    axes.set_xticks(range(len(columns)), wording.values(across, columns))
    axes.set_yticks(range(len(rows)), wording.values(down, rows))
    axes.set(xlabel=wording.label(across[0]), ylabel=wording.label(down[0]))
    axes.grid(visible=False)
    figure.suptitle(wrap("\n".join(filter(None, [chart.title, chart.subtitle])), characters))
    figure.supxlabel(wrap("\n".join(chart.notes), characters), fontsize="small", fontstyle="italic")
    return figure


def _cell_text(names: Sequence[str], lead: str) -> str:
    first, *others = names
    if others:
        return f"{first} =\n{others[0] if len(others) == 1 else f'{len(others)} others'}"
    return f"{first}\n\N{MULTIPLICATION SIGN}{float(lead):.2f}" if lead else first


def _fit_text(axes: Axes, characters: float) -> None:
    longest = max(len(line) for text in axes.texts for line in text.get_text().splitlines())
    for text in axes.texts:
        text.set_fontsize(float(text.get_fontsize()) * min(1, characters / longest))
