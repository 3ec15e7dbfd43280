"""`python -m mpesim.helpers.draw_results`, as the simulator calls it."""

import errno
import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

import mpesim
from mpesim.helpers.draw_results import main

SVG = {"format": ["svg"]}


@pytest.fixture
def folder(make_folder):
    return make_folder({"nodes": [4, 8]})


@pytest.fixture
def run(monkeypatch, capsys):
    def command(argument, section):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(section).encode())))
        return main([str(argument)]), *capsys.readouterr()

    return command


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_prints_each_file_that_it_wrote(folder, run):
    listed = "".join(f"{folder}/cycles.{extension}\n" for extension in ("png", "svg", "csv"))
    assert run(folder, {}) == (0, f"{listed}{folder}/report.html\n", "")
    assert (folder / "cycles.png").read_bytes().startswith(b"\x89PNG")


def test_another_process_writes_the_same_bytes_with_embedded_fonts(folder, run):
    section = {"format": ["png", "svg", "pdf"]}
    run(folder, section)
    first = contents(folder)
    subprocess.run(
        [sys.executable, "-m", "mpesim.helpers.draw_results", folder],
        input=json.dumps(section).encode(),
        cwd=Path(mpesim.__file__).parents[1],
        check=True,
    )
    assert contents(folder) == first
    assert b"/FontFile2" in first["cycles.pdf"]
    assert b"CreationDate" not in first["cycles.pdf"]


def test_users_text_stays_text_with_one_warning_for_missing_glyphs(make_folder, run):
    names = ["$\\frac$", "<script>", "_a\x01b", "日本語"]
    folder = make_folder({"case": names, "nodes": [4, 8]}, name='$5 & "$6"')
    status, _, errors = run(folder, SVG)
    shown = set(ET.parse(folder / "cycles.svg").getroot().itertext())  # noqa: S314
    assert shown >= {"$\\frac$", "<script>", "_a b", "日本語", '$5 & "$6"'}
    assert (status, errors.count("\n")) == (0, 1)
    assert "font lacks" in errors


def test_drawing_again_removes_only_its_own_stale_files(folder, run):
    run(folder, {"format": ["svg", "pdf"]})
    (folder / "cycles.svg").write_text("touched up")
    (folder / "cycles.png").write_text("mine")
    run(folder, SVG | {"y": ["time_ns"]})
    kept = {".figures", "run.json", "results.csv", "cycles.svg", "cycles.png"}
    assert set(contents(folder)) == kept | {"time_ns.svg", "time_ns.csv", "report.html"}


def test_all_points_failing_leaves_a_message_and_no_figure(folder, make_folder, run):
    run(folder, SVG)
    make_folder({"nodes": [4, 8]}, fails=lambda _: True)
    status, listed, errors = run(folder, SVG)
    assert (status, listed) == (0, f"{folder}/report.html\n")
    assert errors.startswith("mpesim: no figure of cycles: every point failed")
    assert not list(folder.glob("cycles.*"))


@pytest.mark.parametrize(
    ("failure", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "Disk full"), 1)]
)
def test_a_cut_short_drawing_keeps_the_earlier_one(folder, run, monkeypatch, failure, status):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise failure

    run(folder, SVG)
    before = contents(folder)
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert run(folder, SVG | {"y": ["time_ns"]})[:2] == (status, "")
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("run.json", "{", "damaged"),
        ("run.json", '{"format_version": 3}', "format_version is 3"),
        ("results.csv", "nodes\n4\n", "damaged"),
    ],
)
def test_a_damaged_folder_is_refused(folder, run, name, text, message):
    (folder / name).write_text(text)
    status, _, errors = run(folder, {})
    assert (status, errors.count("\n")) == (2, 1)
    assert message in errors


def test_a_missing_folder_is_refused(run, tmp_path):
    status, _, errors = run(tmp_path / "none", {})
    assert status == 2
    assert "run.json does not exist" in errors


def test_check_accepts_built_in_styles(run):
    assert run("--check", {"style": ["default", "grayscale"]}) == (0, "", "")


@pytest.mark.parametrize(
    "name", ["gplot", "https://example.invalid/a.mplstyle", "package.style", "/none/a.mplstyle"]
)
def test_check_refuses_other_names(run, name):
    status, _, errors = run("--check", {"style": [name]})
    assert (status, errors.count("\n")) == (2, 1)
    assert errors.startswith("mpesim: plot.style: ")
    assert name in errors


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("text.usetex: Yes", "TeX"),
        ("axes.prop_cycle: cycler(color=[c for c in 'rgb'])", "only cycler() calls on literals"),
        ("axes.prop_cycle: cycler(color='rgb').concat(cycler(color='k'))", "only cycler() calls"),
        ("axes.prop_cycle: cycler(", "never closed"),
        ("font.sise: 9", "not a matplotlib setting"),
        ("font.size: big", "'big'"),
    ],
)
def test_check_refuses_a_bad_style_file_by_line(run, tmp_path, line, cause):
    style = tmp_path / "mine.mplstyle"
    style.write_text(f"text.usetex: False\n{line}\n")
    status, _, errors = run("--check", {"style": [str(style)]})
    assert status == 2
    assert f"{style}, line 2: " in errors
    assert cause in errors
