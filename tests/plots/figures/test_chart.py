"""What the figures show."""

import math

import pytest

SIZE = "broadcast.size"
ALGORITHM = "broadcast.algorithm"
SIZES = [2**power for power in range(2, 12)]
SIXTEEN = [f"algorithm_{letter}" for letter in "abcdefghijklmnop"]


def series(axes):
    return [line for line in axes.lines if line.get_marker() not in {"", "None"}]


def texts(artists):
    return [artist.get_text() for artist in artists]


def legend(figure):
    return texts(figure.subfigs[0].legends[0].get_texts())


def test_demo_speedup_is_the_papers_figures(demo, draw):
    figure = draw(demo, "speedup")
    assert [axes.get_title() for axes in figure.axes] == [f"Nodes: {n}" for n in (4, 8, 16, 32)]
    assert legend(figure) == ["32 B", "128 B", "512 B", "1536 B"]
    assert figure.axes[0].get_ylabel() == "Speed-up over ap"
    last = figure.axes[-1]
    assert (last.get_xlabel(), last.get_xscale()) == ("Message size (bytes)", "log")
    assert texts(last.get_xticklabels()) == ["4", "16", "64", "256", "1 KiB"]
    assert len(series(last)) == 4
    assert list(series(last)[1].get_xdata()) == SIZES
    assert series(last)[1].get_ydata()[0] == pytest.approx(101 / 71)


def test_demo_cycles_tells_the_algorithms_apart_above_the_lowest_bound(demo, draw):
    figure = draw(demo, "cycles")
    ap, apoc = series(figure.axes[0])[:2]
    assert (ap.get_ydata()[0], apoc.get_ydata()[0]) == (21, 19)
    assert ap.get_fillstyle() != apoc.get_fillstyle()
    assert ap.get_linestyle() != apoc.get_linestyle()
    assert legend(figure)[:2] == ["32 B, ap", "32 B, apoc"]
    assert legend(figure)[-1] == "Lowest one-transfer bound"
    assert list(figure.axes[0].lines[-1].get_ydata()) == [16 + size / 4 for size in SIZES]


@pytest.mark.parametrize("width", [3.4, 7])
def test_sixteen_series_differ_in_grey_and_their_legend_is_clear(make_folder, draw, width):
    figure = draw(make_folder({SIZE: [4, 8], ALGORITHM: SIXTEEN}), "cycles", x=SIZE, width=width)
    assert len({(line.get_marker(), line.get_fillstyle()) for line in series(figure.axes[0])}) == 16
    assert legend(figure) == [*SIXTEEN, "One-transfer bound"]
    box = figure.subfigs[0].legends[0].get_window_extent()
    assert not box.overlaps(figure.axes[0].get_tightbbox())
    assert 0 <= box.x0 < box.x1 <= figure.bbox.x1
    assert figure.get_figwidth() == width


def test_categories_give_bars(make_folder, draw):
    folder = make_folder({"segments": ["auto", 1, 2], ALGORITHM: ["ap", "apoc"]})
    axes = draw(folder, "cycles").axes[0]
    assert texts(axes.get_xticklabels()) == ["auto", "1", "2"]
    assert [bar.get_height() for bar in axes.patches] == [29, 29, 29, 23, 23, 23]
    assert axes.patches[0].get_hatch() != axes.patches[3].get_hatch()
    assert [mark[0][1] for mark in axes.collections[0].get_segments()] == [17, 17, 17]


@pytest.mark.parametrize("sweep", [{}, {"nodes": [8]}])
def test_one_point_is_one_labelled_bar(make_folder, draw, sweep):
    axes = draw(make_folder(sweep), "cycles").axes[0]
    assert [bar.get_height() for bar in axes.patches] == [23]
    assert texts(axes.texts) == ["23"]


def test_failed_points_leave_gaps_and_are_counted(make_folder, draw):
    sweep = {SIZE: [4, 8, 16], "nodes": [4, 8]}
    folder = make_folder(sweep, fails=lambda point: point[SIZE] == 8 or point["nodes"] == 8)
    figure = draw(folder, "cycles", panels=["nodes"])
    heights = series(figure.axes[0])[0].get_ydata()
    assert [math.isnan(height) for height in heights] == [False, True, False]
    assert texts(figure.axes[1].texts) == ["No results"]
    assert figure.axes[1].get_xlim() == figure.axes[0].get_xlim()
    assert figure.get_supxlabel() == "Left out: 4 of 6 points failed (4 deadlock)."


def test_seeds_give_the_summarys_mean_and_interval(make_folder, draw):
    figure = draw(make_folder({SIZE: [4, 8], "seed": [0, 1, 5]}), "cycles")
    axes = figure.axes[0]
    assert list(series(axes)[0].get_ydata()) == [25, 26]
    assert axes.collections[1].get_segments()[0].tolist() == [[4, 23], [4, 28]]
    assert figure.get_supxlabel() == "Mean of 3 seeds, with its 95% interval."


def test_seeds_alone_give_a_bar_with_its_interval(make_folder, draw):
    axes = draw(make_folder({"seed": [0, 1, 5]}), "cycles").axes[0]
    assert axes.patches[0].get_height() == 25
    assert axes.collections[0].get_segments()[0][:, 1].tolist() == [23, 28]


def test_a_result_can_be_the_x_axis(make_folder, draw):
    figure = draw(make_folder({SIZE: [16, 4, 8]}), "time_ns", x="cycles")
    assert series(figure.axes[0])[0].get_xydata().tolist() == [[23, 230], [24, 240], [26, 260]]
    assert figure.get_supxlabel() == "Message size changes along each line."


def test_labels_replace_the_defaults(make_folder, draw):
    folder = make_folder({SIZE: [4, 8, 16], "bus.clock": [10**8, 12 * 10**8]})
    labels = {"title": "Mine", SIZE: "Payload", "cycles": "Latency", "bus.clock": "Clock"}
    figure = draw(folder, "cycles", labels=labels)
    assert figure.get_suptitle() == "Mine"
    assert (figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()) == ("Payload", "Latency")
    assert figure.subfigs[0].legends[0].get_title().get_text() == "Clock"
    assert legend(figure)[:2] == ["100 MHz", "1.2 GHz"]


def test_shortened_names_stay_distinct(make_folder, draw):
    names = ["_first", *(f"{'x' * 99}{middle}{'x' * 99}" for middle in "ab")]
    shown = legend(draw(make_folder({"case": names, SIZE: [4, 8]}), "cycles"))
    assert shown[0] == "_first"
    assert shown[1] != shown[2]
    assert len(shown[1]) < 70


@pytest.mark.parametrize("rivals", [["ap", "apoc"], ["ap", "apoc", "binary"]])
def test_a_series_keeps_its_colour_where_the_baseline_is_left_out(make_folder, draw, rivals):
    folder = make_folder({SIZE: [4, 8, 16, 32], ALGORITHM: rivals}, baseline={ALGORITHM: "ap"})
    cycles, speedup = (
        [line.get_color() for line in series(draw(folder, y).axes[0])]
        for y in ("cycles", "speedup")
    )
    assert speedup == cycles[1:]


def test_a_style_file_sets_the_colours(make_folder, draw, tmp_path):
    style = tmp_path / "mine.mplstyle"
    style.write_text('# Mine\r\naxes.prop_cycle: cycler(color=["#112233", "r"])  # two\r\n')
    figure = draw(make_folder({SIZE: [4, 8]}), "cycles", style=["ggplot", str(style)])
    assert series(figure.axes[0])[0].get_color() == "#112233"
