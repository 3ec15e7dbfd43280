"""What a script may give: pandas' and numpy's values, and the cells of returned rows."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest

import mpesim
from mpesim.api.calling import Request

POINT = {"nodes": 4, "broadcast": {"size": 4}}


def sent(values=None, sweep=None):
    [word] = Request.of(None, values, sweep).words
    return json.loads(word.split("=", 2)[2])


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        (pd.Series([4, 8], index=["a", "b"]), [4, 8]),
        (pd.Index([4, 8]), [4, 8]),
        (pd.Series([4, None, 8], dtype="Int64"), [4, 8]),
        (pd.Series([4, None, 8], dtype="Int64").unique(), [4, 8]),
        (pd.Series([4.0, np.nan, 1e16]), [4, 10**16]),
        (pd.Categorical(["ap", "apoc"]), ["ap", "apoc"]),
        (np.array([0.1, 0.25], dtype=np.float32), [0.1, 0.25]),
        ([np.int8(4), np.float64(8), np.True_], [4, 8, True]),
        (pd.Series(["[2,2]", "[4,1]"]), [[2, 2], [4, 1]]),
        ("[2,2]", [[2, 2]]),
        ({"from": np.int64(2), "to": 8.0, "times": 2}, {"from": 2, "to": 8, "times": 2}),
    ],
)
def test_an_axis_is_sent_as_plain_values(axis, values):
    assert json.dumps(sent(sweep={"key": axis})) == json.dumps(values)
    config = json.loads(Request.of({"sweep": {"key": axis}}).text)
    assert json.dumps(config["sweep"]["key"]) == json.dumps(values)


@pytest.mark.parametrize(
    ("key", "value", "written"),
    [
        ("bus.clock", 100_000_000, "100000000 Hz"),
        ("cores.3.clock", np.float64(1.2e9), "1200000000 Hz"),
        ("bus", {"clock": 5e7, "width": 8}, {"clock": "50000000 Hz", "width": 8}),
        ("cores", '[{"clock":2000000000}]', [{"clock": "2000000000 Hz"}]),
        ("baseline", {"bus.clock": 10**8}, {"bus.clock": "100000000 Hz"}),
        ("sweep.bus.clock", {"from": 1e8, "times": 2}, {"from": "100000000 Hz", "times": 2}),
        ("plot.where", {"bus.clock": [10**8]}, {"bus.clock": ["100000000 Hz"]}),
        ("busy", {np.int64(1): 32.0, 2.0: pd.NA}, {"1": 32}),
        ("name", "[1, 2]", "[1, 2]"),
        ("program.goal", "[draft].goal", "[draft].goal"),
        ("cases", pd.DataFrame({"nodes": [4, None]}), [{"nodes": 4}, {}]),
    ],
)
def test_a_value_is_sent_as_a_config_writes_it(key, value, written):
    assert json.dumps(sent({key: value})) == json.dumps(written)


def test_a_row_runs_again_as_it_came():
    sweep = {
        "bus.clock": ["33.3 MHz", "1 GHz"],
        "cores": [[{"clock": "2 GHz"}, {"clock": "800 MHz"}]],
        "cipher.threads": [1, "all"],
        "data": [False],
    }
    config = {"cipher": {"algorithm": "aes128", "size": 1024}}
    rows = mpesim.run(config, sweep=sweep)
    keys = rows[list(sweep)]
    assert [mpesim.run(config, set=row)["time_ns"][0] for _, row in keys.iterrows()] == list(
        rows["time_ns"]
    )
    pd.testing.assert_frame_equal(
        mpesim.run(config, sweep={it: keys[it].unique() for it in keys}), rows
    )
    assert list(mpesim.run(config | {"cases": keys})["time_ns"]) == list(rows["time_ns"])


def test_a_missing_cell_sets_nothing_and_options_take_numpy_values():
    row = pd.Series({"nodes": 8, "broadcast.size": pd.NA}, dtype="Int64")
    point = mpesim.explain(POINT, set=row, point=np.float64(1))
    assert point["cycles"] == mpesim.explain(POINT | {"nodes": 8})["cycles"]


def test_a_clock_that_looks_like_mhz_warns_and_a_file_still_needs_its_unit(tmp_path):
    with pytest.warns(mpesim.MpesimWarning, match="bus.clock: 100 is taken as Hz"):
        rows = mpesim.run(POINT, set={"bus.clock": 100})
    assert rows["time_ns"][0] == rows["cycles"][0] * 10**7
    (tmp_path / "a.yaml").write_text(json.dumps(POINT | {"bus.clock": 10**8}))
    with pytest.raises(mpesim.BadInputError, match="with its unit"):
        mpesim.run(tmp_path / "a.yaml")


def test_the_commands_warnings_are_pythons_and_apart_from_failures(capsys):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        mpesim.run(POINT, set={"bus.lanes": 3}, sweep={"max_cycles": [1, 99]})
        mpesim.explain(POINT, set={"bus.lanes": 3}).timeline()
    unused, failed, again = caught
    assert [it.category for it in caught] == [
        mpesim.MpesimWarning,
        mpesim.PointFailedWarning,
        mpesim.MpesimWarning,
    ]
    assert "bus.lanes: no point uses it" in str(unused.message)
    assert "bus.lanes" not in str(failed.message)
    assert {unused.filename, again.filename} == {__file__}
    assert capsys.readouterr().err == ""
