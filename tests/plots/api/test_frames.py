"""`mpesim.plot` on frames that a script has made, and on cases."""

import io

import matplotlib as mpl
import pandas as pd
import pytest
from matplotlib.backends.backend_pdf import PdfPages

import mpesim

SIZE, ALGORITHM = "broadcast.size", "broadcast.algorithm"
GRID = {"nodes": 8, "busy": {1: 32}, "sweep": {SIZE: [4, 16, 64], ALGORITHM: ["ap", "apoc"]}}


@pytest.fixture(scope="module")
def grid():
    return mpesim.run(GRID)


def read_back(rows):
    return pd.read_csv(io.StringIO(rows.to_csv()))


def curves(figure, panel=0):
    lines = [it for it in figure.axes[panel].lines if it.get_marker() not in {"", "None"}]
    return [line.get_xydata().tolist() for line in lines]


def legend(figure):
    return [text.get_text() for it in figure.subfigs[0].legends for text in it.get_texts()]


def test_rows_that_are_read_back_keep_their_labels_and_units(grid):
    own, again = (mpesim.plot(it)["cycles"] for it in (grid, read_back(grid)))
    assert curves(again) == curves(own)
    [axes] = again.axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Message size (bytes)", "Time (cycles)")
    # They no longer say which interconnect they are of.
    assert (legend(own)[2:], legend(again)) == (["One-transfer bound"], ["ap", "apoc"])


def test_derived_columns_take_any_place_under_any_name(grid):
    rows = grid.assign(
        **{"Time (µs)": grid["time_ns"] / 1000},
        words=grid[SIZE] // 4,
        Rival=grid[ALGORITHM].str.upper(),
    )
    figures = mpesim.plot(rows, x="words", y="Time (µs)", series="Rival")
    figure = figures["Time (µs)"]
    assert (len(figure.axes), figure.axes[0].get_ylabel()) == (1, "Time (µs)")
    assert legend(figure) == ["AP", "APOC"]
    assert curves(figure)[1] == [[1, 0.23], [4, 0.26], [16, 0.38]]
    assert {"Time (µs)", "Rival"} <= set(figures.data["Time (µs)"])


def test_runs_can_be_stacked_and_joined(grid):
    wide = mpesim.run(GRID, set={"bus.width": 16})
    stacks = [
        pd.concat([grid.assign(bus="narrow"), wide.assign(bus="wide")]),
        pd.concat({"narrow": grid, "wide": wide}),
    ]
    for rows in stacks:
        figure = mpesim.plot(rows, x=SIZE, panels=ALGORITHM)["cycles"]
        assert legend(figure) == ["narrow", "wide"]
        assert [y for _, y in curves(figure)[1]] == list(wide["cycles"][::2])
    joined = grid.merge(wide, on=[SIZE, ALGORITHM])
    joined["gain"] = joined["cycles_x"] / joined["cycles_y"]
    assert list(mpesim.plot(joined, y="gain").data["gain"]["gain"]) == pytest.approx(
        list(joined["gain"])
    )
    with pytest.raises(mpesim.BadInputError, match="add a column that tells them apart"):
        mpesim.plot(pd.concat([grid, wide]))


def test_a_frame_needs_only_the_columns_that_are_drawn(grid):
    best = grid.groupby(SIZE)[["cycles"]].min()
    assert curves(mpesim.plot(best)["cycles"]) == [[[4, 23], [16, 26], [64, 38]]]
    foreign = pd.DataFrame({"n": [1, 2, 1, 2], "who": list("aabb"), "t": [5, 6, 7, 9.5]})
    assert curves(mpesim.plot(foreign, x="n", y="t")["t"]) == [[[1, 5], [2, 6]], [[1, 7], [2, 9.5]]]
    with pytest.raises(mpesim.BadInputError, match="y is missing; choose from t"):
        mpesim.plot(foreign, x="n")


def test_a_derived_column_is_averaged_over_the_seeds():
    rows = pd.DataFrame({"nodes": [4, 4, 8, 8], "seed": [1, 2, 1, 2], "Cost": [1, 3, 10, 30]})
    rows["parity"] = ["odd", "even"] * 2
    assert list(mpesim.plot(rows, y="Cost").data["Cost"]["Cost_mean"]) == [2, 20]


@pytest.mark.filterwarnings("ignore:.*seed. no point uses it")
def test_a_summary_that_is_read_back_can_be_drawn(tmp_path):
    mpesim.run(GRID, sweep={"seed": [1, 2]}, out=tmp_path, plots=False)
    means = pd.read_csv(tmp_path / "summary.csv").eval("power = energy_nj_mean / time_ns_mean")
    figures = mpesim.plot(means, y=["cycles_mean", "power"])
    assert curves(figures["cycles_mean"])[1] == [[4, 23], [16, 26], [64, 38]]
    assert legend(figures["power"]) == ["ap", "apoc"]
    assert list(mpesim.plot(means)) == ["cycles_mean"]


def test_a_summary_of_traffic_draws_its_latency_and_its_rate(tmp_path):
    config = {"nodes": 4, "traffic.measure_cycles": 2000}
    mpesim.run(
        config, sweep={"traffic.rate": [0.1, 0.2], "seed": [1, 2]}, out=tmp_path, plots=False
    )
    figures = mpesim.plot(pd.read_csv(tmp_path / "summary.csv"))
    assert list(figures) == ["latency_cycles_mean", "accepted_rate_mean"]


def test_height_and_scale(grid):
    figures = mpesim.plot(grid, height="5.08 cm", yscale="log", pareto=["cycles", "energy_nj"])
    for figure in figures.values():
        assert (figure.get_figheight(), figure.axes[0].get_yscale()) == (pytest.approx(2), "log")
    steep = grid.assign(cycles=grid[SIZE] ** 2)
    assert mpesim.plot(steep)["cycles"].axes[0].get_yscale() == "log"
    assert mpesim.plot(steep, yscale="linear")["cycles"].axes[0].get_yscale() == "linear"
    zeros = mpesim.plot(grid.assign(cycles=grid[SIZE] - 4), yscale="log")["cycles"]
    assert "2 values of 0 or less" in zeros.get_supxlabel()


@pytest.mark.heavy
def test_a_pdf_has_no_type_3_font_whatever_the_users_settings(grid):
    assert mpl.rcParams["pdf.fonttype"] == 3
    figures = mpesim.plot(grid, pareto=["cycles", "energy_nj"])
    for figure in [*figures.values(), mpesim.explain(GRID).timeline()]:
        figure.savefig(pdf := io.BytesIO(), format="pdf")
        assert b"/FontFile2" in pdf.getvalue()
        assert b"/Type3" not in pdf.getvalue()
    with mpl.rc_context({"pdf.fonttype": 42}), PdfPages(pdf := io.BytesIO()) as pages:
        pages.savefig(figures["cycles"])
    assert b"/Type3" not in pdf.getvalue()


def scaling(**more):
    cases = [
        {
            "name": f"{topology} {side}",
            "nodes": side**2,
            "bus.topology": topology,
            "bus.shape": [side, side],
        }
        for topology in ("mesh", "torus")
        for side in (2, 3, 4)
    ]
    return {"broadcast": {"size": 64, "algorithm": "binomial"}, "cases": cases} | more


def test_cases_give_a_curve_against_nodes_for_each_kind_of_case():
    rows = mpesim.run(scaling())
    data = mpesim.plot(rows, pareto=["cycles", "energy_nj"]).data
    assert (list(data["cycles"]), list(data["pareto"])[-1]) == (
        ["case", "cycles", "nodes"],
        "nodes",
    )
    figure = mpesim.plot(rows, x="nodes")["cycles"]
    points = rows[["nodes", "cycles"]].to_numpy().tolist()
    assert (legend(figure), curves(figure)) == (["mesh", "torus"], [points[:3], points[3:]])
    assert curves(mpesim.plot(read_back(rows[:3]), x="nodes")["cycles"]) == [points[:3]]


def test_a_curve_over_cases_starts_from_its_baseline_and_keeps_its_means(tmp_path):
    config = scaling(baseline={"case": "mesh 2"}, random_busy={"count": 1})
    config["cases"] = config["cases"][:3]
    mpesim.run(config, sweep={"seed": [1, 2]}, out=tmp_path, plots=False)
    figures = mpesim.plot(tmp_path, x="nodes", y="speedup")
    [curve] = curves(figures["speedup"])
    assert ([x for x, _ in curve], curve[0][1]) == ([4, 9, 16], 1)
    assert figures["speedup"].axes[0].get_ylabel() == "Speed-up over case mesh 2"
    assert list(mpesim.plot(tmp_path, y="speedup").data["speedup"]["nodes"]) == [9, 16]


def test_cases_without_a_baseline_are_not_called_failures():
    config = scaling()
    config["cases"][0]["baseline"] = {ALGORITHM: "ap"}
    config["cases"][1]["baseline"] = {"case": "mesh 2"}
    figures = mpesim.plot(mpesim.run(config), y="speedup")
    assert list(figures.data["speedup"]["case"]) == ["mesh 2", "mesh 3"]
    assert figures["speedup"].get_supxlabel().startswith("Left out, with no baseline: mesh 4,")
    assert figures["speedup"].axes[0].get_ylabel() == "Speed-up over each case's baseline"


@pytest.mark.parametrize(
    "varied",
    [
        {"sweep": {"bus.topology": ["mesh", "crossbar"], SIZE: [4, 64]}},
        {"sweep": {"bus": [{"topology": "mesh"}, {"width": 4}], SIZE: [4, 64]}},
        {"cases": [{"bus.topology": "mesh"}, {}], "sweep": {SIZE: [4, 64]}},
    ],
)
def test_the_bound_is_drawn_only_for_the_crossbar(varied):
    rows = mpesim.run({"nodes": 4} | varied)
    figures = mpesim.plot(rows, x=SIZE)
    assert list(figures.data["cycles"]["bound_cycles"].fillna(0)) == [
        0,
        0,
        *rows["bound_cycles"][2:],
    ]
    assert legend(figures["cycles"])[-1] == "One-transfer bound of the crossbar"
    assert list(figures["cycles"].axes[0].lines[-1].get_ydata()) == list(rows["bound_cycles"][2:])
    assert "bound_cycles" not in mpesim.plot(rows[:2]).data["cycles"]


def test_no_bound_is_drawn_on_a_mesh_or_above_a_point(grid):
    mesh = mpesim.run(GRID, set={"bus.topology": "mesh"})
    assert "bound_cycles" not in mpesim.plot(mesh).data["cycles"]
    quick = grid.assign(cycles=grid["cycles"].mask(grid.index == 1, 2))
    assert (
        list(mpesim.plot(quick).data["cycles"]["bound_cycles"].isna()) == [True] * 2 + [False] * 4
    )
