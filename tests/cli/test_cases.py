"""Cases that stand for whole configs, and settings of one core."""

import json

import jsonschema
import pytest
import yaml

CASES = """
nodes: 16
busy: {1: 32}
broadcast: {size: 4}
cases:
  - {name: small, nodes: 4, baseline: {broadcast.algorithm: ap}}
  - {name: large, nodes: 8, baseline.broadcast.algorithm: pipelined}
  - {name: alone}
  - {name: against, nodes: 8, broadcast.algorithm: ap, baseline: {case: large}}
"""
CORES = "cipher: {algorithm: aes128, size: 16 KiB, memory: shared}\n"
LISTED = "[{clock: 1 GHz}, {clock: 1 GHz}, {clock: 2 GHz}]"


def again_from_its_folder(mpesim, *words):
    rows = mpesim.rows(*words, "--out=out", "--no-plots")
    assert mpesim.rows("out") == rows
    schema = json.loads(mpesim("schema").stdout)
    jsonschema.validate(yaml.safe_load(json.dumps(mpesim.resolved(*words))), schema)
    return rows


def test_cases_keep_their_nodes_and_their_baselines(mpesim):
    rows = again_from_its_folder(mpesim, mpesim.write(CASES))
    assert list(rows[0])[-1] == "nodes"
    assert [row["nodes"] for row in rows] == [4, 8, 16, 8]
    # From the worked examples of the timing rules.
    assert [row["speedup"] for row in rows] == [21 / 19, 65 / 23, None, 23 / 29]


def test_the_nodes_of_cases_come_last_in_a_summary_too(mpesim):
    mpesim("run", mpesim.write(CASES), "--sweep=seed=1,2", "--out=out", "--no-plots")
    header, small, *_ = (mpesim.folder / "out/summary.csv").read_text().splitlines()
    assert header.startswith("case,seeds,cycles_mean,")
    assert header.endswith("_high,nodes")
    assert small.startswith("small,2,19.0,")
    assert small.endswith(",4")


def test_a_failed_case_keeps_its_nodes(mpesim):
    rows = mpesim.rows(mpesim.write(CASES), "--set=max_cycles=1", status=3)
    assert [row["nodes"] for row in rows] == [4, 8, 16, 8]


def test_one_case_can_be_the_baseline_of_all(mpesim):
    cases = "cases: [{name: AP, broadcast.algorithm: ap}, {name: APOC}]\nbaseline: {case: AP}\n"
    config = mpesim.write("busy: {1: 32}\nbroadcast.size: 4\nsweep.nodes: [4, 8]\n" + cases)
    assert [row["speedup"] for row in mpesim.rows(config)] == [1, 1, 21 / 19, 29 / 23]
    assert "did you mean APOC?" in mpesim.refusal("run", config, "--set=baseline.case=APCO")


@pytest.mark.parametrize(
    "cores",
    [
        "cores: [{clock: 1 GHz}, {clock: 1 GHz}, {clock: 1 GHz}]",
        "nodes: 3\ncores: {clock: 1 GHz}",
        "nodes: 3\ncores: {clock: 1 GHz, 2: {clock: 9 GHz}}",
        "sweep.cores: [[{clock: 1 GHz}, {clock: 1 GHz}, {}]]",
        "cases: [{cores: [{clock: 1 GHz}, {clock: 1 GHz}, {}]}]",
    ],
)
def test_one_cores_clock_can_be_set_and_swept(mpesim, cores):
    expected = mpesim.cycles(mpesim.write(f"{CORES}cores: {LISTED}"))
    config = mpesim.write(CORES + cores)
    assert [
        again_from_its_folder(mpesim, config, "--set=cores.2.clock=2 GHz")[0]["cycles"]
    ] == expected
    slow, quick = mpesim.rows(config, "--sweep=cores.2.clock=1 GHz,2 GHz")
    assert (quick["cores.2.clock"], [quick["cycles"]]) == (2 * 10**9, expected)
    assert slow["cycles"] > quick["cycles"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [("cores.3.clock=1 GHz", "no node 3"), ("cores.1.clok=1 GHz", "did you mean clock?")],
)
def test_a_wrong_core_is_refused(mpesim, setting, said):
    assert said in mpesim.refusal("run", mpesim.write(f"{CORES}cores: {LISTED}"), "--set", setting)


def test_a_partition_can_be_weights(mpesim):
    config = mpesim.write(f"cipher: {{algorithm: aes128, size: 16 KiB}}\ncores: {LISTED}")
    point = mpesim.explain(config, "--set=cipher.partition=[3, 0, 1]")
    assert [share["bytes"] for share in point["shares"]] == [12288, 0, 4096]
    by_speed, by_weight = again_from_its_folder(
        mpesim, config, "--sweep=cipher.partition=speed,[1,1,2]"
    )
    assert by_speed["cycles"] == by_weight["cycles"]
    for weights, said in [("[1, 2]", "3 threads"), ("[0, 0, 0]", "above 0"), ("[equal]", "sweep")]:
        assert said in mpesim.refusal("run", config, f"--set=cipher.partition={weights}")
