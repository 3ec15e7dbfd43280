"""Speed-up against area, for the designs of `mpesim synth`."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mpesim.figures.looks import Look, choose_looks
from mpesim.figures.render import PaperFigure

MAX_COLUMNS = 3
WIDTH_INCHES = 7.0
PANEL_INCHES = 2.3
HEADING_INCHES = 0.9


def draw_area(designs: pd.DataFrame) -> Figure:
    """A panel for each number of nodes and slots, with a line through each algorithm's widths."""
    algorithms = list(designs["algorithm"].unique())
    looks = dict(zip(algorithms, choose_looks([(name,) for name in algorithms]), strict=True))
    panels = designs.groupby(["nodes", "slots"])
    title = "{} nodes, {} slots" if len(set(designs["slots"])) > 1 else "{} nodes"
    rows = math.ceil(len(panels) / MAX_COLUMNS)
    columns = math.ceil(len(panels) / rows)
    figure = PaperFigure(
        figsize=(WIDTH_INCHES, PANEL_INCHES * rows + HEADING_INCHES), layout="constrained"
    )
    for place, (sizes, panel) in enumerate(panels, start=1):
        # On scales of their own, a gain of 3% would look as large as one of 20%.
        axes = figure.add_subplot(rows, columns, place, sharey=next(iter(figure.axes), None))
        axes.set(title=title.format(*sizes), xlabel="One MPE (NAND2 gates)")
        if (place - 1) % columns == 0:
            axes.set_ylabel("Speed-up")
        _draw_designs(axes, panel, looks)
    lines = {line.get_label(): line for axes in figure.axes for line in axes.get_lines()}
    figure.legend(handles=list(lines.values()), loc="outside lower center", ncols=len(lines))
    figure.suptitle("Mean speed-up against area. The numbers are status bits")
    return figure


def _draw_designs(axes: Axes, panel: pd.DataFrame, looks: dict[str, Look]) -> None:
    for algorithm, line in panel.groupby("algorithm", sort=False):
        look = looks[str(algorithm)]
        axes.plot(
            line["mpe_gates"], line["speedup"], label=algorithm, color=look.colour, **look.line
        )
    # Algorithms of the same speed all but coincide, and share a label.
    distinct = panel.round({"speedup": 4}).drop_duplicates(["status_bits", "speedup"])
    labelled = distinct[distinct["status_bits"] > 0]
    for bits, gates, speedup in labelled[["status_bits", "mpe_gates", "speedup"]].to_numpy():
        axes.annotate(
            f"{bits:.0f}", (gates, speedup), xytext=(0, 5), textcoords="offset points", ha="center"
        )
    axes.margins(0.08, 0.16)
    axes.locator_params(axis="x", nbins=3)
    axes.xaxis.set_major_formatter("{x:,.0f}")
