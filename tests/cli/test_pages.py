"""The walkthrough and the report, in headless Chromium with no network."""

import base64
import csv
import itertools
import os
import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import sync_playwright

pytestmark = pytest.mark.heavy

MARKUP = '</script><img src=x onerror="document.title=1"> & $title'
PHONE = {"width": 360, "height": 740}
STATES = {
    "busy": ["busy"],
    "data": ["data", "forward"],
    "handshake": ["sync", "issue", "take_request", "take_ready", "complete"],
    "compute": ["compute"],
}
SHOWN = """runs => runs.map(run => {
    const all = (selector, read) => [...run.querySelectorAll(selector)].map(read);
    const cells = row => [...row.children].map(cell => cell.textContent);
    return {
        states: all(".node", node => node.classList[1]),
        arrows: all(".arrow", it => [it.classList[1], it.dataset.from, it.dataset.to].join(" ")),
        register: all(".register b", it => it.textContent),
        order: all(".order b", it => it.textContent),
        queues: all(".engines tbody tr", row => cells(row).slice(2)),
        events: all(".events tbody tr", row => cells(row).slice(0, 3)),
        sentence: run.querySelector(".sentence").textContent,
    };
})"""


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser):
    """A page that may raise no error, and load nothing but itself."""
    with browser.new_context(offline=True) as context:
        opened, troubles = context.new_page(), []
        opened.on("pageerror", troubles.append)
        opened.on("console", troubles.append)
        opened.on("request", lambda it: it.is_navigation_request() or troubles.append(it.url))
        yield opened
    assert troubles == []


def rows_in(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def expected_at(events, cycle, nodes):
    """What events.csv says of a cycle on the crossbar, worked out afresh."""
    past = [it for it in events if int(it["cycle"]) <= cycle]
    going = [it for it in past if cycle < int(it["cycle"]) + int(it["length_cycles"] or 0)]
    done = {it["number"] for it in past if it["event"] == "done"}
    held = [it for it in past if it["event"] == "post" and it["number"] not in done]

    def state_of(node):
        doing = {it["event"] for it in going if it["node"] == node}
        doing |= {it["event"] for it in going if it["peer"] == node} & {"data", "complete"}
        resting = "waiting" if any(it["node"] == node for it in held) else "idle"
        return next((state for state, names in STATES.items() if doing & set(names)), resting)

    def queues_of(node):
        own = [it["detail"] for it in held if it["node"] == node]
        return [
            "; ".join(it for it in own if it.startswith("Recv") == kind) for kind in (False, True)
        ]

    def count(rows, name, sender, receiver):
        return [f"{name} {it[sender]} {it[receiver]}" for it in rows if it["event"].endswith(name)]

    now = [it for it in past if int(it["cycle"]) == cycle]
    arrows = count([it for it in going if it["event"] == "data"], "data", "peer", "node")
    for kind in ("request", "ready", "complete"):
        sent = past if kind != "complete" else now
        arrows += count([it for it in sent if it["event"].startswith("send")], kind, "node", "peer")
        for taken in count(
            [it for it in past if it["event"].startswith("take") and it not in going],
            kind,
            "peer",
            "node",
        ):
            arrows.remove(taken)
    names = [str(node) for node in range(nodes)]
    return {
        "states": [state_of(node) for node in names],
        "arrows": sorted(arrows),
        "register": [it["detail"] for it in past if it["event"] == "status"],
        "order": [it["node"] for it in past if it["event"] == "rank"],
        "queues": [queues_of(node) for node in names],
        "events": [[it["node"], it["event"], it["peer"]] for it in now],
    }


@pytest.mark.parametrize(
    ("words", "nodes"),
    [(("ap_vs_apoc", "--point", 2), 4), (("program",), 8), (("ap_vs_apoc", "--point", 262), 32)],
)
def test_each_step_of_a_walkthrough_shows_what_the_events_say(mpesim, page, words, nodes):
    mpesim("explain", *words, "--out", ".")
    logs = [rows_in(path) for path in sorted(mpesim.folder.glob("*events.csv"))]
    ends = [int(events[-1]["cycle"]) for events in logs]
    page.goto((mpesim.folder / "walkthrough.html").as_uri())
    stride = 1 + nodes // 10
    for cycle in range(0, max(ends) + 1, stride):
        runs = page.eval_on_selector_all(".run", SHOWN)
        for shown, events, end in zip(runs, logs, ends, strict=True):
            sentence = shown.pop("sentence")
            if cycle > end:
                assert (sentence, set(shown["states"])) == (
                    f"This run ended in cycle {end}.",
                    {"idle"},
                )
                continue
            shown["arrows"].sort()
            assert shown == expected_at(events, cycle, nodes), cycle
            assert not shown["events"] or not sentence.startswith("Nothing")
        for _ in range(stride):
            page.keyboard.press("ArrowRight")
    assert page.inner_text("#cycle") == str(max(ends))
    assert fits_a_phone(page)


def test_a_walkthrough_plays_and_shows_a_deadlock(mpesim, page):
    config = ("step_orders", "--point", 4, "--set", f"name='{MARKUP}'")
    mpesim("explain", *config, "--out", ".", "--from", 1, status=3)
    page.goto((mpesim.folder / "walkthrough.html").as_uri() + "#cycle=4")
    assert page.title().startswith(MARKUP)
    assert page.inner_text("#notes").startswith("Only cycles 1 to 5 of 5")
    assert page.inner_text(".sentence").startswith("Node 0 sends a request to node 1. Node 1 takes")
    assert page.inner_text(".failure") == ""
    for key, cycle in [("ArrowLeft", 3), ("Home", 1), ("PageDown", 4), ("End", 5), ("PageUp", 4)]:
        page.keyboard.press(key)
        assert page.inner_text("#cycle") == str(cycle)
    page.click("#start")
    page.select_option("#pace", label="Fast")
    page.click("#play")
    page.wait_for_selector(".failure p")
    assert "Cycle of waits: 1 → 2 → 1" in page.inner_text(".failure")
    [shown] = page.eval_on_selector_all(".run", SHOWN)
    assert (shown["arrows"], shown["register"]) == (["stuck 1 2", "stuck 2 1"], ["00"] * 4)


def test_a_walkthrough_of_a_mesh_shows_the_packets_that_are_under_way(mpesim, page):
    config = mpesim.write("""
        nodes: 6
        bus: {topology: mesh, shape: [3, 2]}
        traffic: {rate: 0.2, warmup_cycles: 100, measure_cycles: 100}
    """)
    mpesim("explain", config, "--out", ".")
    events = rows_in(mpesim.folder / "events.csv")
    page.goto((mpesim.folder / "walkthrough.html").as_uri())
    heights = page.eval_on_selector_all(".node", "all => all.map(it => it.getCTM().f)")
    assert heights[0] == heights[2] < heights[3] == heights[5]

    def packets(name, until, sender, receiver):
        past = [it for it in events if it["event"] == name and int(it["cycle"]) <= until]
        return Counter(f"traffic {it[sender]} {it[receiver]}" for it in past)

    for cycle in range(100, 120):
        [shown] = page.eval_on_selector_all(".run", SHOWN)
        offered = packets("send_traffic", cycle, "node", "peer")
        assert Counter(shown["arrows"]) == offered - packets(
            "got_traffic", cycle - 1, "peer", "node"
        )
        leaving = offered - packets("sent_traffic", cycle, "node", "peer")
        senders = {int(it.split()[1]) for it in leaving}
        assert shown["states"] == ["traffic" if it in senders else "idle" for it in range(6)]
        page.keyboard.press("ArrowRight")
    assert fits_a_phone(page)


STUDY = f"""
    name: '{MARKUP}'
    broadcast: {{}}
    random_busy: {{count: 1, max: 512}}
    cases: [{{name: '=1+1, "a"'}}, {{name: '{MARKUP}', max_cycles: 30}}]
    sweep:
      nodes: [8, 4]
      broadcast.size: [4, 16, 64]
      broadcast.algorithm: [ap, apoc]
      seed: {{from: 1, to: 22, step: 1}}
    baseline: {{broadcast.algorithm: ap}}
    plot: {{y: speedup, x: broadcast.size, panels: nodes, series: case, format: svg}}
"""
DESKTOP = {"width": 1000, "height": 800}
one_report = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def study(command_in, tmp_path_factory):
    """A run of 528 points, some of which fail. Its report is moved away from its folder."""
    mpesim = command_in(tmp_path_factory.mktemp("study"))
    mpesim("run", mpesim.write(STUDY), "--out", "out", status=3)
    (mpesim.folder / "out/report.html").rename(mpesim.folder / "alone.html")
    return mpesim


@pytest.fixture
def report(study, page):
    page.set_viewport_size(DESKTOP)
    page.goto((study.folder / "alone.html").as_uri())
    return page


def column(page, name, table="#points"):
    return page.eval_on_selector(
        f"{table} th[data-name='{name}']",
        "th => [...th.closest('table').tBodies[0].rows].map(r => r.cells[th.cellIndex].innerText)",
    )


def downloaded(page, name):
    with page.expect_download() as download:
        page.click(f"[data-file='{name}']")
    assert download.value.suggested_filename == name
    return download.value.path().read_bytes()


@one_report
def test_the_report_says_what_ran_what_won_and_why_points_failed(study, report):
    assert report.inner_text("h1") == report.title() == MARKUP
    assert "a broadcast" in report.inner_text("#setup")
    assert MARKUP in report.inner_text("#setup")
    assert "Algorithm: apoc wins. It has the highest speed-up" in report.inner_text("#findings")
    assert "AP with order change" in report.inner_text("#glossary")
    assert report.locator("img").count() == 1
    rows = rows_in(study.folder / "out/results.csv")
    failed = {str(at) for at, it in enumerate(rows, start=1) if it["speedup"] == ""}
    told = report.text_content("#failures")
    assert set(re.findall(r"oint (\d+) \(", told)) == failed != set()
    assert "max_cycles" in report.inner_text("#failures pre >> nth=0")

    means = rows_in(study.folder / "out/summary.csv")
    ends = [f"{float(means[1][f'speedup_{it}']):.4g}" for it in ("mean", "low", "high")]
    assert column(report, "speedup_mean", "#means")[:2] == ["1", "{} ({} to {})".format(*ends)]


@one_report
def test_the_table_sorts_from_its_top_and_filters(study, report):
    rows = rows_in(study.folder / "out/results.csv")
    report.click("#points >> text=Show more")
    assert column(report, "cycles") == [it["cycles"] for it in rows]
    frame = report.locator("#points .scrolls")
    frame.evaluate("it => it.scrollTo(0, 5000)")
    heading = report.locator("#points [data-name=cycles] button")
    cycles = sorted((it["cycles"] for it in rows if it["cycles"]), key=int)
    heading.click()
    assert frame.evaluate("it => it.scrollTop") == 0
    assert column(report, "cycles")[: len(cycles)] == cycles
    heading.press("Enter")
    first = rows[int(column(report, "point")[0]) - 1]
    assert column(report, "cycles")[0] == first["cycles"] == cycles[-1]

    report.select_option("#points select[name=nodes]", "4")
    report.fill("#points input", "APOC cycles >= 100")
    kept = [
        it
        for it in rows
        if (it["nodes"], it["broadcast.algorithm"]) == ("4", "apoc")
        and int(it["cycles"] or 0) >= 100
    ]
    assert sorted(column(report, "cycles")) == sorted(it["cycles"] for it in kept) != []
    assert f"keeps {len(kept)} of 528 rows" in report.inner_text("#points [role=status]")


@one_report
@pytest.mark.parametrize(("size", "pinned"), [(DESKTOP, "td.key"), (PHONE, "td.keys")])
def test_the_keys_stay_in_view_beside_the_last_column(report, size, pinned):
    report.set_viewport_size(size)
    report.wait_for_selector(f"#means {pinned}")
    frame = report.locator("#means .scrolls")
    assert frame.evaluate("it => (it.scrollLeft = 9999, it.scrollLeft)") > 0
    frame.scroll_into_view_if_needed()
    row = report.locator("#means tbody tr").first
    boxes = [it.bounding_box() for it in [*row.locator(pinned).all(), row.locator("td").last]]
    assert boxes[0]["x"] == pytest.approx(frame.bounding_box()["x"], abs=1)
    for left, right in itertools.pairwise(boxes[:-1]):
        assert left["x"] + left["width"] == pytest.approx(right["x"], abs=1)
    assert boxes[-2]["x"] + boxes[-2]["width"] < 0.6 * size["width"]
    assert report.evaluate("document.documentElement.scrollWidth") <= size["width"]


@one_report
def test_a_figure_is_described_enlarges_and_is_rearranged_for_a_phone(report):
    image = report.locator("figure img")
    alt = image.get_attribute("alt")
    assert alt.startswith("Line chart of speed-up over ap against message size (bytes), with a")
    assert "a panel for each value of nodes (8; 4)" in alt
    assert "the highest 1." in alt
    for size in (DESKTOP, PHONE):
        report.set_viewport_size(size)
        inches = 7 if size is DESKTOP else 3.8
        report.wait_for_function(
            "width => Math.abs(document.images[0].naturalWidth - width) < 2", arg=96 * inches
        )
        width = image.bounding_box()["width"]
        assert width <= size["width"]
        assert 8 * width / (72 * inches) >= 10  # The height of its text, in pixels.
        image.click()
        assert report.locator("#enlarged img").bounding_box()["width"] > 1.2 * width
        report.keyboard.press("Escape")
        assert report.is_hidden("#enlarged")


@one_report
def test_figures_tables_and_the_config_download_and_copy(study, report):
    files = study.files("out")
    for name in ("speedup.svg", "speedup.csv", "results.csv", "summary.csv"):
        assert downloaded(report, name) == files[name], name
    assert downloaded(report, "speedup.png").startswith(b"\x89PNG")
    config = downloaded(report, "config.yaml")
    again = study("run", study.write(config, "again.yaml"), "--format=csv", status=3).stdout
    assert again.splitlines() == files["results.csv"].decode().splitlines()
    report.context.grant_permissions(["clipboard-read", "clipboard-write"])
    report.click("[data-copy='config.yaml']")
    report.wait_for_selector("text=Copied")
    assert report.evaluate("navigator.clipboard.readText()") == config.decode()


@one_report
def test_every_row_and_column_is_printed_within_the_page(report):
    report.evaluate("""addEventListener("beforeprint", () => {
        window.onPaper = document.querySelector("#points .printed tbody").rows.length;
    })""")
    assert report.pdf(page_ranges="1").startswith(b"%PDF")
    assert report.evaluate("onPaper") == 528
    report.set_viewport_size({"width": 718, "height": 1000})  # A4, within its margins.
    report.emulate_media(media="print")
    report.wait_for_selector("#points .printed table")
    headings = report.locator("#points .scrolls th[data-name]").all_text_contents()
    assert set(report.locator("#points .printed th").all_text_contents()) == set(headings)
    assert report.evaluate("document.documentElement.scrollWidth") <= 718
    assert report.locator("button:visible, details:not([open])").count() == 0


def test_the_report_holds_every_figure_of_its_folder(mpesim, page):
    config = mpesim.write("""
        nodes: 4
        bus: {topology: mesh}
        traffic: {measure_cycles: 500}
        sweep: {traffic.rate: [0.1, 0.3]}
        plot: {y: latency_cycles, pareto: [accepted_rate, latency_cycles], format: svg}
    """)
    mpesim("run", config, "--out", ".")
    page.goto((mpesim.folder / "report.html").as_uri())
    sources = page.eval_on_selector_all("img", "all => all.map(it => it.src.split(',')[1])")
    figures = sorted(mpesim.folder.glob("*.svg"))
    assert [it.stem for it in figures] == ["latency_cycles", "link_use", "pareto"]
    assert set(map(base64.b64decode, sources)) == {it.read_bytes() for it in figures}
    assert page.locator("#failures").count() == 0
    assert fits_a_phone(page)
