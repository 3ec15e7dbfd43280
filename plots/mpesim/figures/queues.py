"""Queue lengths and CPUs over time, from the queues.csv of a packet workload."""

from pathlib import Path

import pandas as pd
from matplotlib.ticker import MaxNLocator

from mpesim.errors import BadInputError
from mpesim.figures.chart import ONE_PANEL_INCHES, PAGE_INCHES
from mpesim.figures.looks import DASHES
from mpesim.figures.render import Drawing, PaperFigure
from mpesim.results.folder import Results
from mpesim.results.selection import apply_where
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording
from mpesim.text import counted, wrap

MAX_POINTS = 4
TRACES = {"queued_packets": "Queue (packets)", "cpus": "CPUs"}


def draw_queues(folder: Path, results: Results, settings: Settings) -> Drawing | None:
    path = folder / "queues.csv"
    if path.name not in results.files:
        return None
    try:
        samples = pd.read_csv(path, usecols=["point", "time_ms", "set", *TRACES], dtype=float)
    except ValueError as error:
        raise BadInputError(f"{path} is damaged ({error}); run the config again") from error
    rows = apply_where(results.points, settings.where)
    shown = rows[(rows.index + 1).isin(samples["point"])].head(MAX_POINTS)
    if shown.empty:
        return None
    keys = results.names("key")
    wording = Wording.of(results, settings.labels)
    titles = wording.settings(keys, shown[keys].to_numpy().tolist())
    heading = wording.title
    if results.thinning:
        heading += f"\nOnly {len(shown)} of the {results.outcomes.total():,} points"
    elif len(shown) < len(rows):
        heading += f"\nThe first {len(shown)} of {len(rows)} points"

    width = settings.width or (PAGE_INCHES if len(shown) > 1 else ONE_PANEL_INCHES)
    figure = PaperFigure(figsize=(width, 4), layout="constrained")
    figure.suptitle(wrap(heading.strip(), 70))
    grid = figure.subplots(len(TRACES), len(shown), sharex="col", sharey="row", squeeze=False)
    for column, index, title in zip(grid.T, shown.index, titles, strict=True):
        column[0].set_title(wrap(title, int(14 * width / len(shown))))
        column[-1].set_xlabel("Time (ms)")
        sets = samples[samples["point"] == index + 1].groupby("set")
        for axes, trace in zip(column, TRACES, strict=True):
            for place, (_, line) in enumerate(sets):
                style = {"linestyle": DASHES[place], "label": f"Set {place + 1}"}
                axes.step(line["time_ms"], line[trace], where="post", **style)
    for axes, label in zip(grid[:, 0], TRACES.values(), strict=True):
        axes.set_ylabel(label)
        axes.update_datalim([(0, 0)])
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(*grid[0, 0].get_legend_handles_labels(), ncols=3, loc="outside lower center")
    longest = samples["queued_packets"][samples["point"].isin(shown.index + 1)].max()
    description = (
        f"Queue lengths and CPUs of each set against time, for {counted(len(shown), 'point')}. "
        f"The longest queue drawn holds {counted(int(longest), 'packet')}."
    )
    return Drawing("queues", figure, description)
