"""How far each simulated figure of `mpesim reproduce` is from the published one."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mpesim.figures.chart import PAGE_INCHES
from mpesim.figures.render import PaperFigure

BASES = {"fitted": ("s", "none", "C1"), "held out": ("o", "full", "C0")}
PARTS = {
    "engines": "messages through the engines",
    "network": "the network alone, with no engine",
    "cores": "the cores alone, with no message",
}


def draw_agreement(claims: pd.DataFrame) -> Figure:
    papers = claims.groupby("paper", sort=False)
    figure = PaperFigure(figsize=(PAGE_INCHES, 1 + 1.1 * len(papers)), layout="constrained")
    panels = figure.subplots(len(papers), squeeze=False, sharey=True)[:, 0]
    for axes, (paper, own) in zip(panels, papers, strict=True):
        axes.set_title(f"{paper}: {PARTS[own['simulates'].iloc[0]]}", loc="left")
        _draw_errors(axes, own.reset_index())
    figure.suptitle("Simulated against published, for every figure that has a tolerance")
    figure.supylabel("Error, as a share of the tolerance", fontsize="medium")
    panels[-1].set_xlabel("Figures, in the order of reproduce.csv")
    figure.legend(*panels[0].get_legend_handles_labels(), ncols=3, loc="outside lower center")
    return figure


def _draw_errors(axes: Axes, claims: pd.DataFrame) -> None:
    axes.axhspan(-1, 1, color="0.93", zorder=0, label="within tolerance")
    axes.set_xticks([])
    for basis, (marker, fill, colour) in BASES.items():
        own = claims[claims["basis"] == basis]
        shares = own["error"] / own["tolerance"]
        axes.plot(shares, linestyle="", marker=marker, fillstyle=fill, color=colour, label=basis)
