"""Configs as people save and type them."""

import pytest

CLEAN = """\
nodes: 8
bus: {clock: 100 MHz}
busy: {1: 32}
broadcast:
  algorithm: apoc
  size: 2048
"""


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


SAME = {
    "upper case": CLEAN.upper(),
    "quoted": changed("nodes: 8", 'nodes: "8"'),
    "KiB": changed("2048", "2 KiB"),
    "KB": changed("2048", "2KB"),
    "B": changed("2048", "2048 B"),
    "exponent": changed("2048", "2.048e3"),
    "whole float": changed("nodes: 8", "nodes: 8.0"),
    "MHz": changed("100 MHz", "100MHz"),
    "GHz": changed("100 MHz", "0.1 GHz"),
    "flag": CLEAN + "data: True\n",
    "dotted": changed("bus: {clock: 100 MHz}", "bus.clock: 100 MHz"),
    "hyphen": changed("{clock", "{arbiter: Round-Robin, clock"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-8 mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": b"\xff\xfe" + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "Latin-1 comment": ("# d\xe9j\xe0 vu\n" + CLEAN).encode("latin-1"),
    "markers": f"---\n# comment\n{CLEAN}...\n",
    "trailing marker": CLEAN + "---\n",
    "no last newline": CLEAN.rstrip(),
    "empty section": CLEAN + "sweep:\n  # nodes: [4]\ntiming:\n",
    "alias": changed("{1: 32}", "{1: &n 32}") + "status: {step: 512, bits: 2}\nseed: 1\n",
    "merge": changed("  algorithm: apoc", "  <<: {algorithm: apoc, size: 4}"),
    "JSON": '{\n\t"nodes": 8,\n\t"busy": {"1": 32},\n\t"broadcast": {"size": 2048}\n}',
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_as_the_clean_config(mpesim, text):
    clean = mpesim.resolved(mpesim.write(CLEAN, "clean.yaml"))
    assert mpesim.resolved(mpesim.write(text)) == clean


BOMB = (
    "name: [&a0 [x, x], " + ", ".join(f"&a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 25)) + "]"
)

REFUSED = {
    "key typo": (changed("nodes", "nodse"), ":1:", "did you mean nodes?"),
    "value typo": (changed("apoc", "apco"), ":5: broadcast.algorithm", "did you mean apoc?"),
    "lost indent": (changed("  size", "size"), ":6:", "broadcast.size"),
    "twice": (CLEAN + "nodes: 4\n", ":7: nodes", "twice"),
    "twice in another case": (CLEAN + "Nodes: 4\n", ":7:", "twice"),
    "twice with dots": (CLEAN + "broadcast.size: 4\n", ":7: broadcast.size", "twice"),
    "one node twice": (changed("{1: 32}", "{7: 4, last: 4}"), ":3: busy.last", "keep one"),
    "second document": (CLEAN + "---\nnodes: 4\n", ":7:", "second document"),
    "merged scalar": (CLEAN + "<<: 4\n", ":7: <<", "map"),
    "word": (changed("nodes: 8", "nodes: eight"), ":1: nodes", "whole number"),
    "no value": (changed(" 8\n", "\n"), ":1: nodes", "no value"),
    "fraction": (changed("nodes: 8", "nodes: 4.5"), ":1: nodes", "whole number"),
    "list": (changed("nodes: 8", "nodes: [4, 8]"), ":1: nodes", "sweep"),
    "negative": (changed("2048", "-1"), ":6: broadcast.size", "from 1 byte"),
    "zero": (changed("2048", "0"), ":6: broadcast.size", "from 1 byte"),
    "no unit": (changed("100 MHz", "100"), ":2: bus.clock", "unit"),
    "bits": (changed("2048", "2 kbit"), ":6: broadcast.size", "KiB"),
    "octal": (changed("2048", "010"), ":6: broadcast.size", "octal"),
    "comma": (changed("2048", "2,048"), ":6: broadcast.size", "thousands"),
    "point": (changed("2048", "2.000"), ":6: broadcast.size", "thousands"),
    "comma after quotes": (CLEAN + 'sweep: {busy.1: ["8", 1,500]}\n', ":7:", "two numbers"),
    "comma in a list": (CLEAN + "sweep: {busy.1: [512, 1,024]}\n", ":7:", "two numbers"),
    "comma, no zero": (CLEAN + "sweep: {busy.1: [512, 1,536]}\n", ":7:", "two numbers"),
    "comma in a map": (changed("32}", "1,536}"), ":3:", "two numbers"),
    "tab": (changed("  size", "\tsize"), ":6:", "tab"),
    "pasted space, then a gap": ("name:\u00a0Mine\n\n\n" + CLEAN, ":4:", "no-break space"),
    "fence": (f"```yaml\n{CLEAN}```\n", ":1:", "code fence"),
    "empty": ("", "config.yaml", "empty"),
    "comments": ("# nothing\n", "config.yaml", "empty"),
    "bare CR": (CLEAN.replace("\n", "\r"), "config.yaml", "line endings"),
    "no-break space": (changed("2048", "2\xa0KiB"), ":6:", "no-break space"),
    "no-break indent": (changed("  size", "\xa0\xa0size"), ":6:", "no-break space"),
    "invisible": (changed("apoc", "apoc\u200b"), ":5:", "invisible"),
    "curly quotes": (changed("apoc", "\u201capoc\u201d"), ":5:", "curly quote"),
    "Cyrillic": (changed("apoc", "ap\u043ec"), ":5:", "U+043E"),
    "no space": (changed("{1: 32}", "{1:32}"), ":3:", "1:32"),
    "Latin-1 name": ((CLEAN + "name: d\xe9j\xe0\n").encode("latin-1"), ":7:", "UTF-8"),
    "tag": (CLEAN + "name: !!python/name:os.system x\n", ":7:", "tag"),
    "stray comma": (",", "config.yaml", "comma"),
    "recursive alias": (CLEAN + "name: &a [*a]\n", ":7:", "its own anchor"),
    "exploding aliases": (BOMB, ":1:", "1,000,000 values"),
    "deep": ("name: " + "[" * 40 + "]" * 40, ":1:", "32 levels"),
    "large": (CLEAN + "#" * 2**24, "config.yaml", "16 MiB"),
    "one node": (changed("nodes: 8", "nodes: 1"), ":1: nodes", "65,536"),
    "many nodes": (changed("nodes: 8", "nodes: 65537"), ":1: nodes", "65,536"),
    "huge number": (changed("nodes: 8", "nodes: 1" + "0" * 30), ":1: nodes", "65,536"),
    "long message": (changed("2048", "1025 MiB"), ":6:", "1 GiB"),
    "much memory": (changed("2048", "1 GiB"), ":6:", "4 GiB"),
    "many points": (
        CLEAN + "sweep:\n  seed: {from: 1, to: 1e7, step: 1}\n  nodes: [4, 8]\n",
        ":9:",
        "10,000,000",
    ),
    "no nodes": (changed("nodes: 8\n", ""), "nodes", "missing"),
    "no size": (changed("  size: 2048\n", ""), "broadcast.size", "missing"),
    "no workload": ("nodes: 4\n", "config.yaml", "no workload"),
    "two workloads": (CLEAN + "collective: {operation: barrier}\n", ":7:", "one workload"),
    "root at one point": (
        changed("  size", "  root: 7\n  size") + "sweep: {nodes: [8, 4]}\n",
        ":6: broadcast.root",
        "point 2 (nodes=4)",
    ),
    "busy in the baseline": (
        changed("{1: 32}", "{7: 4}") + "baseline: {nodes: 4}\n",
        ":3: busy.7",
        "baseline",
    ),
    "case and sweep": (CLEAN + "cases: [{seed: 1}]\nsweep: {seed: [2]}\n", ":7: seed", "both"),
    "nested sweep": (CLEAN + "sweep: {broadcast: {size: [4]}}\n", ":7:", "broadcast.size: ["),
    "empty axis": (CLEAN + "sweep: {seed: []}\n", ":7: seed", "empty"),
    "backward range": (CLEAN + "sweep: {seed: {from: 9, to: 1, step: 1}}\n", ":7:", "below"),
    "endless range": (CLEAN + "sweep: {seed: {from: 1, to: 9, times: 1}}\n", ":7:", "factor"),
    "short order": (CLEAN + "  order: [0, 1]\n", ":7: broadcast.order", "every node"),
    "ready not last": (
        CLEAN + "  steps: [send_ready, send_request, recv_request, recv_ready]\n",
        ":7: broadcast.steps",
        "then send_ready",
    ),
    "many thresholds": (CLEAN + "status: {thresholds: [1, 2, 3]}\n", ":7:", "status.bits"),
    "unswept series": (CLEAN + "plot: {series: nodes}\n", ":7: plot.series", "sweep it"),
}


@pytest.mark.parametrize(("text", "where", "why"), REFUSED.values(), ids=REFUSED)
def test_refusal_names_the_place_and_the_cause(mpesim, text, where, why):
    message = mpesim.refusal("run", mpesim.write(text), "--out", "results")
    assert "config.yaml" in message
    assert where in message
    assert why in message
    assert not (mpesim.folder / "results").exists()


def test_a_list_without_spaces_is_a_list(mpesim):
    config = mpesim.write(CLEAN + "sweep: {busy.1: [4,128]}\n")
    assert [row["busy.1"] for row in mpesim.rows(config)] == [4, 128]


@pytest.mark.parametrize("first", ['"auto"', "'auto'", '"32"', "&a 32", "!!int 32"])
def test_quotes_and_prefixes_are_not_taken_for_spaces(mpesim, first):
    sweep = f"sweep: {{broadcast.segments: [{first},64,128]}}\n"
    rows = mpesim.rows(mpesim.write(changed("apoc", "pipelined") + sweep))
    assert [str(row["broadcast.segments"]) for row in rows[1:]] == ["64", "128"]


USAGE_ERRORS = [
    ([], "command"),
    (["rnu"], "did you mean run?"),
    (["run"], "config"),
    (["run", "ap_vs_apco"], "did you mean ap_vs_apoc?"),
    (["run", "ap_vs_apoc", "extra"], "too many"),
    (["run", "ap_vs_apoc", "--out"], "--out"),
    (["run", "ap_vs_apoc", "--out", "--no-plots"], "--out"),
    (["run", "ap_vs_apoc", "--out", ""], "--out"),
    (["run", "ap_vs_apoc", "--job", "2"], "did you mean --jobs?"),
    (["run", "ap_vs_apoc", "--jobs", "0"], "--jobs"),
    (["run", "ap_vs_apoc", "--format", "xml"], "csv"),
    (["run", "ap_vs_apoc", "--set", "nodes"], "KEY=VALUE"),
    (["run", "ap_vs_apoc", "--set", "cipher.rekey=often"], '"cipher.rekey=often"'),
    (["run", "ap_vs_apoc", "--set", "nodes="], "no value"),
    (["explain", "ap_vs_apoc", "--point", "321"], "1 to 320"),
    (["plot", "."], "run.json"),
    (["init"], "NAME"),
    (["reproduce", "park"], "park2019"),
    # From libFuzzer: each gave a results folder that could not be read again.
    (["run", "ap_vs_apoc", "--set", "plot.where.gr\udcf6sse=4"], "not UTF-8"),
    (["run", "ap_vs_apoc", "--no-plots", "--set", f"plot.where.{chr(1) * 200}=4"], "too long"),
    (["run", "ap_vs_apoc", "--no-plots", "--set", f"plot.labels.{'x' * 1100}=4"], "too long"),
]


@pytest.mark.parametrize(("words", "why"), USAGE_ERRORS)
def test_usage_error(mpesim, words, why):
    assert why in mpesim.refusal(*words)
