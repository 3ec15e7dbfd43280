"""Where each rank of an MPI program spent its time, and how much it sent to each other."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator

from mpesim.figures.panels import Panels, plan_panels
from mpesim.figures.render import Drawing, PaperFigure
from mpesim.results.folder import Results
from mpesim.results.settings import Settings
from mpesim.text import counted, listed

MAX_CALLS = 5
MAX_CELLS = 256


def _row_of_axes(panels: Panels, height: float) -> tuple[PaperFigure, list[Axes]]:
    figure = PaperFigure(figsize=(panels.width, height), layout="constrained")
    figure.suptitle(panels.heading)
    row: list[Axes] = list(figure.subplots(1, len(panels.tables), squeeze=False)[0])
    for axes, title in zip(row, panels.titles, strict=True):
        axes.set_title(title)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    return figure, row


def draw_rank_times(folder: Path, results: Results, settings: Settings) -> Drawing | None:
    fields = {"rank": int, "call": str, "cycles": float}
    if not (panels := plan_panels(folder / "ranks.csv", fields, results, settings)):
        return None
    totals = pd.concat(panels.tables).groupby("call")["cycles"].sum()
    named = [str(call) for call in totals.nlargest(MAX_CALLS).index]
    layers = sorted(named, key=lambda call: call != "computation")
    layers += ["other calls"] * (len(totals) > len(named))

    figure, row = _row_of_axes(panels, 3.2)
    for axes, table in zip(row, panels.tables, strict=True):
        calls = table["call"].where(table["call"].isin(named), layers[-1])
        cycles = table.assign(call=calls).pivot_table("cycles", "rank", "call", "sum")
        ranks = range(table["rank"].max() + 1)
        tops = cycles.reindex(index=ranks, columns=layers).fillna(0).cumsum(axis="columns")
        edges = np.arange(len(ranks) + 1) - 0.5
        for place, layer in enumerate(layers):
            below = tops[layers[place - 1]] if place else 0
            axes.stairs(tops[layer], edges, baseline=below, fill=True, label=layer)
        axes.set(xlabel="Rank", xlim=(edges[0], edges[-1]))
        axes.grid(visible=False, axis="x")
    highest = max(axes.get_ylim()[1] for axes in row)
    for axes in row:
        axes.set_ylim(0, highest)
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.label_outer()
    row[0].set_ylabel("Time (cycles)")
    figure.legend(*row[0].get_legend_handles_labels(), ncols=3, loc="outside lower center")
    description = (
        f"Each rank's cycles by what it was doing, for {counted(len(row), 'point')}. "
        f"Most go on {listed(named, 3)}."
    )
    return Drawing("rank_times", figure, description)


def _cells_of(table: pd.DataFrame) -> tuple[int, np.ndarray]:
    """How many ranks a cell stands for, and the bytes from each row of cells to each column."""
    ranks = int(table[["from", "to"]].to_numpy().max()) + 1
    step = math.ceil(ranks / MAX_CELLS)
    cells = np.zeros((math.ceil(ranks / step),) * 2)
    np.add.at(cells, (table["from"] // step, table["to"] // step), table["bytes"])
    return step, cells


def draw_messages(folder: Path, results: Results, settings: Settings) -> Drawing | None:
    fields = {"from": int, "to": int, "bytes": float}
    if not (panels := plan_panels(folder / "messages.csv", fields, results, settings)):
        return None
    maps = [_cells_of(table) for table in panels.tables]
    amounts = np.concatenate([cells[cells > 0] for _, cells in maps])
    if amounts.size == 0:
        return None
    scale = LogNorm(amounts.min() / 2, amounts.max())

    figure, row = _row_of_axes(panels, (panels.width - 1.2) / len(maps) + 1.2)
    for axes, (step, cells) in zip(row, maps, strict=True):
        end = step * len(cells) - 0.5
        image = axes.imshow(
            cells, "magma_r", scale, extent=(-0.5, end, end, -0.5), interpolation="none"
        )
        axes.set_xlabel("Receiver" if step == 1 else f"Receiver, {step} to a cell")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        axes.grid(visible=False)
    row[0].set_ylabel("Sender")
    bar = figure.colorbar(image, ax=row, label="Sent (bytes)", shrink=0.7)
    is_wide = amounts.max() > 100 * amounts.min()
    bar.set_ticks(LogLocator(subs=(1,) if is_wide else (1, 2, 5)))
    bar.formatter = EngFormatter(sep="")
    bar.minorticks_off()
    description = (
        f"The bytes that each rank sent to each other, for {counted(len(row), 'point')}. "
        f"The darkest cell has {counted(int(amounts.max()), 'byte')}."
    )
    return Drawing("message_map", figure, description)
