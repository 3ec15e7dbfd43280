"""Flows, traces, mixes of sizes, hotspots and the saturation load, through the command."""

import csv

import pytest

SHORT = "warmup_cycles: 200, measure_cycles: 2000"
FLOWS = "source,destination,rate\n0,1,0.25\n2,1,0.125\n0,3,0.5\n"
TRACE = "cycle,source,destination,words\n10,0,1,5\n10,0,2,3\n40,3,1,2\n"


def config(mpesim, traffic, rest="nodes: 4"):
    return mpesim.write(f"{rest}\ntraffic: {{{traffic}}}\n")


def flows_row(mpesim, flows):
    [row] = mpesim.rows(config(mpesim, f"flows: {flows}, {SHORT}"))
    return row


def traced(mpesim, text=TRACE, more="", rest="nodes: 4"):
    return config(mpesim, f"trace: {mpesim.write(text, 'trace.csv')}, {more}", rest)


@pytest.mark.parametrize(
    "text",
    [
        FLOWS,
        "\ufeff" + FLOWS.replace("\n", "\r\n"),
        FLOWS.replace("\n", "\r").rstrip(),
        FLOWS.replace(",", ";").replace(".", ","),
        FLOWS.replace(",", "\t"),
        FLOWS.replace(",", " ,  ").replace("\n", "\n\n"),
        "My flows,,\n,,\n" + FLOWS + ",,\n",
        "# src dst rate\n0 1 0.25\n# The rest\n  2   1 0.125\n0 3 5e-1\n",
        "0,1,0.25\n2,1,0.125\n0,3,0.25\n0,3,0.25\n1,2,0\n",
        'Name,Rate (words a cycle),To,From\n"a, b",0.25,1,0\n"c\nd",0.125,1,2\ne,"0.5",3,0\n',
    ],
)
def test_a_file_of_flows_gives_what_the_list_does_however_it_was_saved(mpesim, text):
    listed = "[[0, 1, 0.25], {source: 2, destination: 1, rate: 0.125}, [0, 3, 0.5]]"
    assert flows_row(mpesim, mpesim.write(text, "flows.csv")) == flows_row(mpesim, listed)


def test_explain_gives_each_flow_with_the_slowest_first(mpesim):
    name = config(
        mpesim,
        "flows: [[0, 1, 0.01], [3, 6, 0.02]], scale: 0.5, packet_words: 1",
        "nodes: 8\nbus: {topology: ring}",
    )
    far, near = mpesim.explain(name)["flows"]
    assert (far["source"], far["rate"], far["latency_cycles"]) == (3, 0.01, 4 * 4 + 2)
    assert (near["source"], near["rate"], near["latency_cycles"]) == (0, 0.005, 4 * 2 + 2)
    assert "The slowest of 2 flows" in mpesim("explain", name).stdout


def test_a_trace_is_measured_whole(mpesim):
    [row] = mpesim.rows(traced(mpesim))
    assert (row["outcome"], row["cycles"], row["measured_packets"]) == ("ok", 42, 3)
    assert row["latency_cycles"] == pytest.approx((5 + 8 + 2) / 3)
    assert row["latency_source_cycles"] == pytest.approx(5 / 3)
    assert row["latency_network_cycles"] == pytest.approx(10 / 3)
    assert row["accepted_rate"] == pytest.approx(10 / 42 / 4)


def test_a_trace_may_be_out_of_order_lack_sizes_and_be_replayed_at_any_speed(mpesim):
    name = traced(mpesim, "33,0,1\n0,0,1\n", "packet_words: 7")
    assert mpesim.cycles(name, "--sweep=traffic.scale=[1, 1.1, 0.001, 100]") == [40, 37, 33007, 14]


def test_max_cycles_limits_a_trace_alone_and_not_one_in_the_background(mpesim):
    rows = mpesim.rows(traced(mpesim), "--sweep=max_cycles=[20, 41, 42]", status=3)
    assert [row["outcome"] for row in rows] == ["limit", "limit", "ok"]
    name = traced(mpesim, "9000,0,1,1\n", rest="nodes: 4\nbroadcast: {size: 4}\nmax_cycles: 100")
    assert mpesim.rows(name)[0]["measured_packets"] == 1


def test_a_trace_holds_up_a_broadcast_only_while_it_has_the_bus(mpesim):
    machine = "nodes: 4\nbus: {topology: shared}\nbroadcast: {algorithm: pipelined, size: 64}"
    [alone] = mpesim.cycles(mpesim.write(machine))
    assert mpesim.cycles(traced(mpesim, "5000,2,3,500\n", rest=machine)) == [alone]
    assert mpesim.cycles(traced(mpesim, "0,2,3,500\n", rest=machine))[0] > 500


def test_the_events_of_a_trace_are_its_packets(mpesim):
    mpesim("explain", traced(mpesim), "--out=out", "--no-plots")
    lines = (mpesim.folder / "out/events.csv").read_text().splitlines()
    sent = [cells[:2] for cells in csv.reader(lines) if "send_traffic" in cells]
    assert sent == [["10", "0"], ["15", "0"], ["40", "3"]]


def test_a_results_folder_runs_again_without_the_file(mpesim):
    first = mpesim("run", traced(mpesim), "--out=out", "--no-plots", "--format=csv")
    (mpesim.folder / "trace.csv").unlink()
    again = mpesim("run", "out", "--format=csv")
    assert again.stdout == first.stdout
    assert "warning" not in again.stderr


@pytest.mark.parametrize(
    ("traffic", "same"),
    [
        ("packet_mix: {6: 3, 2: 0}", "packet_words: 6"),
        ("packet_mix: {1: 75, 9: 25}", "packet_mix: {9: 0.25, 1: 0.75}"),
        ("pattern: hotspot, hotspot: [2]", "pattern: hotspot, hotspot: 2"),
    ],
)
def test_two_ways_to_say_one_thing_give_one_row(mpesim, traffic, same):
    first, second = (mpesim.rows(config(mpesim, f"{it}, {SHORT}")) for it in (traffic, same))
    assert first == second


def test_hotspots_can_be_swept_alone_and_as_lists(mpesim):
    name = config(mpesim, f"pattern: hotspot, hotspot_fraction: 1, rate: 1, {SHORT}", "nodes: 8")
    rows = mpesim.rows(name, "--sweep=traffic.hotspot=[3, [0, 7]]")
    assert [row["traffic.hotspot"] for row in rows] == [3, [0, 7]]
    assert rows[0]["accepted_rate"] == 1 / 8
    assert 1.8 / 8 < rows[1]["accepted_rate"] <= 2 / 8


@pytest.mark.parametrize(
    ("machine", "traffic", "limit"),
    [
        ("nodes: 8\nbus: {topology: shared}", "pattern: uniform", 1 / 8),
        ("nodes: 8\nbus: {topology: shared}", "packet_mix: {1: 3, 9: 1}", 1 / 8),
        ("nodes: 2", "packet_words: 1", 0.75),
        ("nodes: 5", "pattern: random_permutation", 1),
        ("nodes: 16\nbus: {topology: mesh}", "pattern: transpose", 1 / 3),
        ("nodes: 4", "flows: [[0, 3, 0.1], [1, 3, 0.3]]", 1 / 4),
    ],
)
def test_bisection_finds_the_limit_that_theory_gives(mpesim, machine, traffic, limit):
    [row] = mpesim.rows(config(mpesim, f"find_saturation: true, {traffic}, {SHORT}", machine))
    assert row["saturation_rate"] == pytest.approx(limit, rel=0.05)
    if "flows" in traffic:
        assert row["saturation_scale"] * 0.4 / 4 == pytest.approx(row["saturation_rate"])


def test_the_search_changes_no_other_column_and_ignores_the_workload(mpesim):
    machine = "nodes: 4\nbus: {topology: shared}"
    name = config(mpesim, SHORT, f"{machine}\nbroadcast: {{size: 64}}")
    [plain] = mpesim.rows(name)
    [row] = mpesim.rows(name, "--set=traffic.find_saturation=true")
    assert list(row.items())[:-1] == list(plain.items())

    alone = mpesim.explain(config(mpesim, f"{SHORT}, rate: 0.9, find_saturation: true", machine))
    carried = [it["rate"] for it in alone["saturation_trials"] if it["outcome"] == "ok"]
    assert row["saturation_rate"] == alone["saturation_rate"] == max(carried)


@pytest.mark.parametrize(
    ("traffic", "file", "message"),
    [
        ("flows: []", "", "no flow with a rate above 0"),
        ("flows: [0, 1, 0.5]", "", "[source, destination, rate]"),
        ("flows: [[0, 4, 0.5]]", "", "config.yaml:2: traffic.flows"),
        ("flows: [[0, 1, 0.6], [0, 2, 0.6]]", "", "from node 0 come to 1.2"),
        ("flows: [[0, 1, 0.6]], scale: 2", "", "traffic.scale: the flows from node 0"),
        ("flows: absent.csv", "", "absent.csv"),
        ("flows: t.csv", FLOWS + "1,9,0.1\n", "t.csv:5: traffic.flows"),
        ("flows: t.csv", FLOWS + "1,2,-0.1\n", "t.csv:5: rate"),
        ("flows: t.csv", FLOWS + "1,2\n", "t.csv:5: rate: the row has none"),
        ("flows: t.csv", FLOWS + "1,2,0,5\n", "t.csv:5: the row has 4 cells"),
        ("flows: t.csv", FLOWS + '1,2,"0.5\n', "t.csv:5: a quote opens"),
        ("flows: t.csv", "a,b,c\n0,1,0.5\n", "t.csv:1: expected a header"),
        ("flows: t.csv", "0,one,0.5\n0,2,0.1\n", "t.csv:1: expected a header"),
        ("flows: t.csv", "from,to,rate,src\n0,1,0.5,2\n", "two columns give it"),
        ("flows: t.csv", FLOWS.encode("utf-16"), "UTF-16"),
        ("trace: t.csv", "", "it has no packets"),
        ("trace: t.csv", TRACE + "5,4,0,1\n", "t.csv:5: traffic.trace"),
        ("trace: t.csv", TRACE + "5,1,0,0\n", "t.csv:5: words"),
        ("trace: t.csv", TRACE + "#DIV/0!,1,0,1\n", "t.csv:5: cycle"),
        ("trace: t.csv", TRACE + "#N/A,1,0,1\n", "t.csv:5: cycle"),
        ("trace: t.csv", f"```csv\n{TRACE}```\n", "t.csv:6: this is a Markdown code fence"),
        ("trace: t.csv", TRACE + "5.5,1,0,1\n", "t.csv:5: cycle"),
        ("trace: t.csv", "cycle;from;to\n1,000;0;1\n", "t.csv:2: cycle"),
        ("trace: t.csv", "cycle;from;to\n1.000;0;1\n", "t.csv:2: cycle"),
        ("trace: t.csv", TRACE + "100000001,1,0,1\n", "limit of 100,000,000 cycles"),
        ("trace: t.csv", TRACE.replace("words", "bytes"), "there is no `words`"),
        ("trace: t.csv, scale: 0", TRACE, "would never be sent"),
        ("trace: t.csv, flows: [[0, 1, 0.1]]", TRACE, "takes the place of `flows`"),
        ("trace: t.csv, find_saturation: true", TRACE, "never saturates"),
        ("packet_mix: [1, 9]", "", "a map from words to a share"),
        ("packet_mix: {0: 1}", "", "traffic.packet_mix"),
        ("packet_mix: {4: 0}", "", "no size has a share above 0"),
        ("pattern: hotspot, hotspot: []", "", "the list is empty"),
        ("pattern: hotspot, hotspot: [1, 1]", "", "listed twice"),
        ("pattern: hotspot, hotspot: [4, 1]", "", "traffic.hotspot"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_its_cause(mpesim, traffic, file, message):
    mpesim.write(file, "t.csv")
    assert message in mpesim.refusal("run", config(mpesim, traffic))


def test_the_shipped_trace_can_be_copied_and_run(mpesim):
    assert "packet_trace.csv" in mpesim("init", "packet_trace").stdout
    assert mpesim.rows("packet_trace.yaml") == mpesim.rows("packet_trace")
