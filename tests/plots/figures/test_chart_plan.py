"""Which rows and keys go where, and the CSV behind each figure."""

import csv
import io

import pytest

from mpesim.errors import BadInputError

SIZE = "broadcast.size"
ALGORITHM = "broadcast.algorithm"


def table(chart):
    return list(csv.DictReader(io.StringIO(chart.csv(), newline="")))


def test_the_csv_holds_exactly_the_plotted_data(demo, plan):
    charts = plan(demo)
    assert list(charts) == ["speedup", "cycles"]
    speedups, cycles = table(charts["speedup"]), table(charts["cycles"])
    assert (len(speedups), len(cycles)) == (160, 320)
    point = {"nodes": "4", "busy.1": "32", SIZE: "4", ALGORITHM: "apoc"}
    assert speedups[0] == point | {"speedup": "1.105263"}
    assert cycles[1] == point | {"cycles": "19", "lowest_bound_cycles": "17"}
    assert cycles[21]["lowest_bound_cycles"] == "17"


def test_keys_with_no_place_left_get_separate_files(demo, plan):
    charts = plan(demo, y=["cycles"], series=["busy.1"], panels=["nodes"])
    assert {stem: chart.subtitle for stem, chart in charts.items()} == {
        "cycles": "Algorithm: ap",
        "cycles-2": "Algorithm: apoc",
    }


def test_every_point_of_a_wide_sweep_is_drawn_once(make_folder, plan):
    sweep = {key: ["a", "b", "c"] for key in "pqrs"} | {SIZE: [4, 8]}
    charts = plan(make_folder(sweep)).values()
    assert sum(len(chart.data) for chart in charts) == 162
    assert not any(chart.data.duplicated(chart.layout.keys).any() for chart in charts)


def test_too_many_series_are_thinned_and_the_figure_says_so(make_folder, plan):
    chart = plan(make_folder({"nodes": range(2, 22), SIZE: range(1, 31)}))["cycles"]
    nodes = list(chart.data["nodes"].unique())
    assert (len(nodes), nodes[0], nodes[-1]) == (8, "2", "21")
    assert chart.notes == ["Only 8 of the 20 values of Nodes are drawn."]


@pytest.mark.parametrize(
    ("sweep", "baseline", "points"),
    [
        ({"nodes": [4, 8, 16]}, {"nodes": 4}, 3),
        ({ALGORITHM: ["ap"], SIZE: [4, 8]}, {ALGORITHM: "ap"}, 2),
        ({ALGORITHM: ["ap", "apoc"]}, {ALGORITHM: "ap", "nodes": 4}, 2),
        ({SIZE: [4, 8]}, {ALGORITHM: "ap"}, 2),
    ],
)
def test_baseline_rows_stay_where_they_tell_something(make_folder, plan, sweep, baseline, points):
    assert len(plan(make_folder(sweep, baseline=baseline))["speedup"].data) == points


def test_a_failed_baseline_is_noted(make_folder, plan):
    folder = make_folder({SIZE: [4, 8]}, baseline={ALGORITHM: "ap"})
    results = folder / "results.csv"
    results.write_text(results.read_text().replace("1.25", ""))
    assert plan(folder)["speedup"].notes == ["Left out: 1 of 2 points whose baseline failed."]


@pytest.mark.parametrize(
    ("value", "cell"),
    [(1, "1"), (1.0, "1"), (True, "true"), ("auto", "auto"), ([1, 2], "[1, 2]")],
)
def test_where_matches_any_kind_of_cell(make_folder, plan, value, cell):
    folder = make_folder({"mixed": [1, True, "auto", [1, 2], {"a": 1}]})
    assert list(plan(folder, where={"mixed": [value]})["cycles"].data["mixed"]) == [cell]


def test_text_stays_text(make_folder, plan):
    names = ["NA", "null", "007", "=1+1", "-5", "'quoted", 'a,"b"', "\rline"]
    chart = plan(make_folder({"case": names, "offset": [-1]}))["cycles"]
    assert list(chart.data["case"]) == names
    written = ["NA", "null", "007", "'=1+1", "'-5", "''quoted", 'a,"b"', "'\rline"]
    assert [row["case"] for row in table(chart)] == written
    assert table(chart)[0]["offset"] == "-1"


def test_numbered_cases_are_categories(make_folder, plan):
    assert plan(make_folder({"case": ["1", "2", "3"]}))["cycles"].layout.bars


def test_repeated_points_are_not_overplotted(make_folder, plan):
    chart = plan(make_folder({"nodes": [4, 4, 8]}))["cycles"]
    assert list(chart.data["nodes"]) == ["4", "8"]
    assert "only the first is drawn" in chart.notes[0]


@pytest.mark.parametrize(
    ("settings", "cycles"),
    [({"series": ["seed"]}, ["23", "28", "24", "29"]), ({"where": {"seed": [5]}}, ["28", "29"])],
)
def test_naming_the_seed_shows_each_one(make_folder, plan, settings, cycles):
    chart = plan(make_folder({SIZE: [4, 8], "seed": [0, 5]}), **settings)["cycles"]
    assert list(chart.data["cycles"]) == cycles


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"y": ["nodes"]}, "plot.y: 'nodes' .* choose from cycles"),
        ({"series": ["cycles"]}, "plot.series: 'cycles' .* choose from nodes"),
        ({"x": "nodes", "panels": ["nodes"]}, "nodes is named twice"),
        ({"where": {"nodes": [5]}}, "plot.where.nodes: no point has 5; choose from 4, 8"),
        ({"width": 0.1}, "plot.width: .* give 2 to 40 inches"),
        ({"format": ["gif"]}, "plot.format: 'gif'"),
    ],
)
def test_refusals_name_the_key_and_the_remedy(make_folder, plan, settings, message):
    with pytest.raises(BadInputError, match=message):
        plan(make_folder({"nodes": [4, 8]}), **settings)
