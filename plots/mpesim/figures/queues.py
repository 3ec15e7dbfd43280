"""Queue lengths and CPUs over time, from the queues.csv of a packet workload."""

from pathlib import Path

from matplotlib.ticker import MaxNLocator

from mpesim.figures.looks import DASHES
from mpesim.figures.panels import plan_panels
from mpesim.figures.render import Drawing, PaperFigure
from mpesim.results.folder import Results
from mpesim.results.settings import Settings
from mpesim.text import counted

TRACES = {"queued_packets": "Queue (packets)", "cpus": "CPUs"}


def draw_queues(folder: Path, results: Results, settings: Settings) -> Drawing | None:
    fields = dict.fromkeys(["time_ms", "set", *TRACES], float)
    if not (panels := plan_panels(folder / "queues.csv", fields, results, settings)):
        return None
    count = len(panels.tables)
    figure = PaperFigure(figsize=(panels.width, 4), layout="constrained")
    figure.suptitle(panels.heading)
    grid = figure.subplots(len(TRACES), count, sharex="col", sharey="row", squeeze=False)
    for column, samples, title in zip(grid.T, panels.tables, panels.titles, strict=True):
        column[0].set_title(title)
        column[-1].set_xlabel("Time (ms)")
        for axes, trace in zip(column, TRACES, strict=True):
            for place, (_, line) in enumerate(samples.groupby("set")):
                style = {"linestyle": DASHES[place], "label": f"Set {place + 1}"}
                axes.step(line["time_ms"], line[trace], where="post", **style)
    for axes, label in zip(grid[:, 0], TRACES.values(), strict=True):
        axes.set_ylabel(label)
        axes.update_datalim([(0, 0)])
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(*grid[0, 0].get_legend_handles_labels(), ncols=3, loc="outside lower center")
    longest = max(samples["queued_packets"].max() for samples in panels.tables)
    description = (
        f"Queue lengths and CPUs of each set against time, for {counted(count, 'point')}. "
        f"The longest queue drawn holds {counted(int(longest), 'packet')}."
    )
    return Drawing("queues", figure, description)
