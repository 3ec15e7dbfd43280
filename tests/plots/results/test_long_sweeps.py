"""Sweeps that are too long to hold. Most tests lower the limit, to keep their folders small."""

import csv
import io
import itertools
import subprocess
import sys

import pytest

from mpesim.errors import BadInputError
from mpesim.figures.pareto import draw_pareto
from mpesim.pages.findings import findings
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings

SIZE, ALGORITHM = "broadcast.size", "broadcast.algorithm"
SWEEP = {"nodes": range(2, 42), SIZE: range(4, 404, 4), ALGORITHM: ["ap", "apoc"]}


@pytest.fixture(autouse=True)
def _lower_limits(monkeypatch):
    monkeypatch.setattr("mpesim.results.tables.MAX_CELLS", 3000)
    monkeypatch.setattr("mpesim.results.tables.ROWS_AT_A_TIME", 777)


def test_an_even_grid_is_drawn_and_the_figure_says_so(make_folder, plan):
    folder = make_folder(SWEEP)
    points = read_results(folder, Settings()).points
    values = [list(points[key].unique()) for key in SWEEP]
    assert [(it[0], it[-1]) for it in values] == [("2", "41"), ("4", "400"), ("ap", "apoc")]
    assert list(points[list(SWEEP)].itertuples(index=False)) == list(itertools.product(*values))
    assert 3000 / 7 * 0.8 < len(points) <= 3000 / 7
    note = f"Drawn from an even grid of {len(points)} of the 8,000 points."
    assert note in plan(folder)["cycles"].notes


@pytest.mark.parametrize(
    "sweep",
    [
        {SIZE: range(1, 3000)},
        {"nodes": [4], SIZE: [4] * 3000},
        {"nodes": [4, 4, 8], SIZE: [4, 4, *range(8, 900)]},
        {f"key{number}": [0, 1] for number in range(11)},
    ],
)
def test_any_shape_fits(make_folder, sweep):
    points = read_results(make_folder(sweep), Settings()).points
    assert 3000 / 4 < points.size <= 3000


def test_where_brings_back_every_point_of_a_slice(make_folder, plan):
    folder = make_folder(SWEEP, fails=lambda point: (point["nodes"], point[SIZE]) == (3, 8))
    chart = plan(folder, where={"nodes": [4]})["cycles"]
    assert (len(chart.data), chart.notes) == (200, [])
    assert len(read_results(folder, Settings(where={"outcome": ["deadlock"]})).points) == 2
    with pytest.raises(BadInputError, match="no point has"):
        plan(folder, where={"nodes": [99]})


def test_means_are_of_every_seed(make_folder, plan):
    sweep = {"nodes": [4, 8], "seed": range(2000)}
    chart = plan(make_folder(sweep))["cycles"]
    assert list(chart.data["cycles_mean"]) == ["1018.5", "1022.5"]
    assert chart.notes == ["Mean of 2000 seeds, with its 95% interval."]
    chart = plan(make_folder(sweep, fails=lambda point: point["seed"] == 1))["cycles"]
    assert chart.notes[0].startswith("Failures and saturation are counted in only")


def test_thinned_means_keep_their_own_points(make_folder):
    results = read_results(make_folder({SIZE: range(1, 2000), "seed": range(4)}), Settings())
    assert set(results.points[SIZE]) == set(results.summary[SIZE])
    assert results.thinning[0].endswith("of the 1,999 means.")


def test_the_report_counts_every_outcome_and_says_what_it_read(make_folder):
    folder = make_folder(SWEEP, fails=lambda point: (point["nodes"], point[SIZE]) == (3, 8))
    results = read_results(folder, Settings())
    said = findings(results, Settings())
    assert said[0] == "8,000 points ran: 7,998 ok, 2 deadlock."
    assert f"only the {len(results.points)} rows" in said[1]


def test_the_pareto_front_is_of_every_point(make_folder):
    folder = make_folder({SIZE: range(4, 8004, 4)})
    table = folder / "results.csv"
    table.write_text(table.read_text().replace("\n8,ok,24,240,", "\n8,ok,1,1,"))
    settings = Settings(pareto=["cycles", "time_ns"])
    results = read_results(folder, settings)
    assert "8" not in set(results.points[SIZE])
    rows = csv.DictReader(io.StringIO(draw_pareto(results, settings).csv))
    assert [row[SIZE] for row in rows if row["on_front_time_ns"] == "true"] == ["8"]


@pytest.mark.heavy
def test_a_million_points_are_drawn_in_200_mib(make_folder):
    folder = make_folder({SIZE: [4]})
    with (folder / "results.csv").open("a") as table:
        table.writelines(f"{n},ok,{n + 9},{n * 10 + 90},{n + 5}\n" for n in range(5, 1_000_004))
    # A child's ru_maxrss starts from its parent's, so it is a small process that asks.
    script = f"""
import resource, subprocess, sys
words = [sys.executable, "-m", "mpesim.helpers.draw_results", {str(folder)!r}]
subprocess.run(words, input=b"{{}}", check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert int(printed.split()[-1]) < 200 * 1024
    assert "of the 1,000,000 points" in (folder / "cycles.svg").read_text()
