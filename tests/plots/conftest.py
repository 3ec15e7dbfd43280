"""Results folders like those that the simulator writes, filled in from the timing formulas."""

import csv
import itertools
import json
import math

import pytest

from mpesim.figures.chart import draw_figure
from mpesim.figures.chart_plan import plan_charts
from mpesim.figures.styles import load_styles, styled
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings

ALGORITHM = "broadcast.algorithm"
LABELS = {
    "nodes": ("Nodes", ""),
    "busy.1": ("Node 1 busy", "bytes"),
    "broadcast.size": ("Message size", "bytes"),
    ALGORITHM: ("Algorithm", ""),
    "bus.clock": ("Bus clock", "Hz"),
    "cycles": ("Time", "cycles"),
    "time_ns": ("Time", "ns"),
    "speedup": ("Speed-up", ""),
    "bound_cycles": ("Bound", "cycles"),
}
DEFAULTS = {"nodes": 8, "busy.1": 32, "broadcast.size": 4, ALGORITHM: "apoc", "seed": 0}
DEMO = {
    "nodes": [4, 8, 16, 32],
    "busy.1": [32, 128, 512, 1536],
    "broadcast.size": [2**power for power in range(2, 12)],
    ALGORITHM: ["ap", "apoc"],
}


def simulate(overrides):
    point = DEFAULTS | overrides
    busy, words = math.ceil(point["busy.1"] / 4), math.ceil(point["broadcast.size"] / 4)
    cycles = busy + 2 * point["nodes"] + words + 4 + point["seed"]
    if point[ALGORITHM] == "apoc":
        cycles -= min(busy, point["nodes"] - 2)
    elif point[ALGORITHM] != "ap":
        cycles += words * (sum(point[ALGORITHM].encode()) % 17)
    return {"cycles": cycles, "time_ns": 10 * cycles, "bound_cycles": busy + 8 + words}


def cell(value):
    if not isinstance(value, str):
        return json.dumps(value)
    return f"'{value}" if value.startswith(tuple("=+-@\t\r'")) else value


def write_table(path, names, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(names)
        writer.writerows([cell(row.get(name, "")) for name in names] for row in rows)


def write_summary(path, keys, results, rows):
    """The interval is simply the range, which shows that the figures do not recompute it."""
    summary = []
    for values, group in itertools.groupby(rows, lambda row: [row[key] for key in keys]):
        points = [row for row in group if row["outcome"] == "ok"]
        line = dict(zip(keys, values, strict=True), seeds=len(points))
        for name in results if points else []:
            samples = [point[name] for point in points]
            line[f"{name}_mean"] = sum(samples) / len(samples)
            if len(samples) > 1:
                line |= {f"{name}_low": min(samples), f"{name}_high": max(samples)}
        summary.append(line)
    figures = [f"{name}_{part}" for name in results for part in ("mean", "low", "high")]
    write_table(path, [*keys, "seeds", *figures], summary)


def write_folder(folder, sweep, *, baseline=None, name="AP against APOC", fails=lambda _: False):
    results = ["cycles", "time_ns", *(["speedup"] if baseline else []), "bound_cycles"]
    rows = []
    for values in itertools.product(*sweep.values()):
        point = dict(zip(sweep, values, strict=True))
        row = point | simulate(point) | {"outcome": "ok"}
        row["speedup"] = round(simulate(point | (baseline or {}))["cycles"] / row["cycles"], 6)
        rows.append(point | {"outcome": "deadlock"} if fails(point) else row)
    roles = dict.fromkeys(sweep, "key") | {"outcome": "outcome"} | dict.fromkeys(results, "result")
    columns = []
    for column, role in roles.items():
        label, unit = LABELS.get(column, (column.capitalize(), ""))
        columns.append({"name": column, "role": role, "label": label, "unit": unit})
    config = {"name": name} | ({"baseline": baseline} if baseline else {})
    folder.mkdir(exist_ok=True)
    run = {"format_version": 1, "points": len(rows), "config": config, "columns": columns}
    run["written"] = ["results.csv", "summary.csv", "links.csv", "queues.csv"]
    (folder / "run.json").write_text(json.dumps(run))
    write_table(folder / "results.csv", list(roles), rows)
    if "seed" in sweep:
        keys = [key for key in sweep if key != "seed"]
        write_summary(folder / "summary.csv", keys, results, rows)
    return folder


@pytest.fixture
def make_folder(tmp_path):
    return lambda sweep, **options: write_folder(tmp_path / "results", sweep, **options)


@pytest.fixture
def demo(make_folder):
    return make_folder(DEMO, baseline={ALGORITHM: "ap"})


@pytest.fixture
def plan():
    """The charts of a folder, by file stem."""

    def charts(folder, **settings):
        chosen = Settings(**settings)
        planned = plan_charts(read_results(folder, chosen), chosen)
        return {chart.stem: chart for chart in planned}

    return charts


@pytest.fixture
def draw(plan):
    """The laid-out figure of one result column."""

    def figure(folder, y, **settings):
        with styled(load_styles(settings.get("style", []))):
            drawn = draw_figure(plan(folder, y=[y], **settings)[y], settings.get("width"))
            drawn.draw_without_rendering()
        return drawn

    return figure
