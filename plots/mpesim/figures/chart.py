"""Turns a chart into a matplotlib Figure. Call it, and save the result, inside `styled`."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import FontProperties

from mpesim.figures import marks, scales
from mpesim.figures.chart_plan import Chart
from mpesim.figures.looks import Look
from mpesim.figures.render import PaperFigure
from mpesim.results.cells import numbers
from mpesim.results.selection import Group, combinations, groups
from mpesim.text import wrap

ONE_PANEL_INCHES = 5.0
PAGE_INCHES = 7.0
MIN_PANEL_INCHES = 1.5
Y_AXIS_INCHES = 0.6
MAX_COLUMNS = 4
HEIGHT_LABEL_CHARACTERS = 7
LEGEND_KEY_CHARACTERS = 9
TEXT_INCHES = 1.0

FontSetting = Literal[
    "axes.labelsize",
    "axes.titlesize",
    "figure.titlesize",
    "font.size",
    "legend.fontsize",
    "xtick.labelsize",
    "ytick.labelsize",
]


def draw_figure(chart: Chart, width: float | None = None, height: float | None = None) -> Figure:
    panels = groups(chart.data, chart.layout.panels)
    looks = chart.looks
    crowded = len(panels) > 1 or len(looks) > MAX_COLUMNS * 2
    width = width or (PAGE_INCHES if crowded else ONE_PANEL_INCHES)
    columns = _column_count(chart, list(panels), width)
    rows = math.ceil(len(panels) / columns)
    panel_width = (width - Y_AXIS_INCHES) / columns
    panel_height = (
        max(height - TEXT_INCHES, height / 2) / rows if height else max(1.3, 0.62 * panel_width)
    )

    figure = PaperFigure(figsize=(width, 1), layout="constrained")
    # The notes belong to the figure and the legend to the body, so that each gets its own room.
    body = figure.add_subfigure(figure.add_gridspec()[0])
    titles = chart.wording.settings(chart.layout.panels, panels)
    titles = [wrap(title, _characters(panel_width, "axes.titlesize")) for title in titles]
    tick_lines = 1
    for place, (title, data) in enumerate(zip(titles, panels.values(), strict=True)):
        axes = body.add_subplot(rows, columns, place + 1, sharey=body.axes[0] if place else None)
        axes.set_title(title)
        tick_lines = _draw_panel(axes, chart, data, looks, 0.9 * panel_width)
        _label_x(axes, chart, panel_width, shown=place + columns >= len(panels))
        _label_y(axes, chart, panel_height, shown=place % columns == 0)
    y_labels = int(panel_height / (2 * _inches("ytick.labelsize")))
    # A bar's length means something only on a linear scale from zero, and a rate is a share.
    linear = chart.yscale == "auto" and (chart.layout.bars or chart.y.endswith("_rate"))
    scale = "linear" if linear else chart.yscale
    scales.scale_y(body.axes[0], numbers(chart.data[chart.fields.y]), y_labels, scale)

    text_lines = (
        rows * max(map(_line_count, titles))
        + tick_lines
        + _line_count(body.axes[-1].get_xlabel())
        + _add_heading_and_notes(figure, chart, width)
    )
    text_height = text_lines * 1.5 * _inches("font.size")
    legend_height = _add_legend(body, chart, looks, width)
    figure.set_figheight(height or rows * panel_height + text_height + legend_height)
    return figure


def _column_count(chart: Chart, panels: Sequence[Group], width: float) -> int:
    most = max(1, min(MAX_COLUMNS, int((width - Y_AXIS_INCHES) / MIN_PANEL_INCHES)))
    last_key_values = len({cells[-1:] for cells in panels})
    if len(chart.layout.panels) > 1 and 1 < last_key_values <= most:
        return last_key_values
    return min(most, len(panels) if len(panels) < MAX_COLUMNS else math.ceil(len(panels) ** 0.5))


def _draw_panel(
    axes: Axes, chart: Chart, rows: pd.DataFrame, looks: Mapping[Group, Look], width: float
) -> int:
    """Draws one panel, and returns the height of its x tick labels in lines of text."""
    x, characters = chart.layout.x, _characters(width, "xtick.labelsize")
    if numbers(rows[chart.fields.y]).isna().all():
        axes.text(0.5, 0.5, "No results", transform=axes.transAxes, ha="center", va="center")
    if chart.y == "speedup":
        marks.draw_parity(axes)
    if x and not chart.layout.bars:
        marks.draw_lines(axes, chart, rows, looks)
        values = numbers(chart.data[chart.fields.x])
        # Every panel spans the whole sweep, even where its points failed.
        axes.update_datalim([(values.min(), 1), (values.max(), 1)], updatey=False)
        unit = chart.wording.columns[x].unit
        scales.scale_x(axes, values, unit, characters, swept=x == chart.layout.along)
        return 1
    keys = [x] if x else []
    categories = combinations(chart.data, keys)
    marks.draw_bars(axes, chart, rows, looks, ["".join(cells) for cells in categories])
    has_room = len(categories) * len(looks) * HEIGHT_LABEL_CHARACTERS <= characters
    if has_room and not chart.fields.interval:
        marks.write_heights(axes)
    return scales.name_categories(axes, chart.wording.values(keys, categories), characters)


def _label_x(axes: Axes, chart: Chart, width: float, *, shown: bool) -> None:
    axes.tick_params(labelbottom=shown)
    if shown and chart.layout.x:
        label = chart.wording.axis_label(chart.layout.x)
        axes.set_xlabel(wrap(label, _characters(width, "axes.labelsize")))


def _label_y(axes: Axes, chart: Chart, height: float, *, shown: bool) -> None:
    axes.tick_params(labelleft=shown)
    if shown:
        label = chart.wording.axis_label(chart.y)
        axes.set_ylabel(wrap(label, _characters(height, "axes.labelsize"), max_lines=3))


def _add_legend(body: SubFigure, chart: Chart, looks: Mapping[Group, Look], width: float) -> float:
    """Puts the legend under the panels, and returns its height in inches."""
    layout, wording = chart.layout, chart.wording
    keys, names = [], []
    if layout.series:
        keys = [marks.series_key(look, bars=layout.bars) for look in looks.values()]
        names = wording.values(layout.series, looks)
    if chart.fields.bound:
        keys.append(marks.bound_key(bars=layout.bars))
        names.append(wording.labels.get("bound_cycles", chart.bound_name))
    if not keys:
        return 0
    characters = _characters(width, "legend.fontsize")
    names = [wrap(name, max(8, characters - LEGEND_KEY_CHARACTERS)) for name in names]
    title = wrap(", ".join(map(wording.label, layout.series)), characters)
    for rows in range(1, len(names) + 1):
        columns = math.ceil(len(names) / rows)
        legend = body.legend(keys, names, title=title, ncols=columns, loc="outside lower center")
        size = legend.get_window_extent()
        if size.width / body.dpi <= 0.98 * width or columns == 1:
            break
        legend.remove()
    return size.height / body.dpi


def _add_heading_and_notes(figure: Figure, chart: Chart, width: float) -> int:
    """Returns their height in lines of text."""
    heading = "\n".join(filter(None, [chart.title, chart.subtitle]))
    heading = wrap(heading, _characters(width, "figure.titlesize"))
    notes = wrap("\n".join(chart.notes), _characters(width, "font.size"))
    if heading:
        figure.suptitle(heading)
    if notes:
        figure.supxlabel(notes, fontsize="small", fontstyle="italic")
    return _line_count(heading) + _line_count(notes)


def _line_count(text: str) -> int:
    return len(text.splitlines())


def _inches(font_setting: FontSetting) -> float:
    return FontProperties(size=mpl.rcParams[font_setting]).get_size_in_points() / 72


def _characters(inches: float, font_setting: FontSetting) -> int:
    """About how many characters fit in a length."""
    return max(4, int(inches / (0.6 * _inches(font_setting))))
