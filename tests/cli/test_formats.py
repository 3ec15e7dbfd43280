"""What a release saved, every later one must run and plot. Never regenerate tests/formats/."""

import csv
import shutil

import pytest

every_study = pytest.mark.parametrize("name", ["broadcast", "goal", "cipher", "program"])


@pytest.fixture(autouse=True)
def saved(mpesim):
    for version in (mpesim.root / "tests/formats").iterdir():
        shutil.copytree(version, mpesim.folder, dirs_exist_ok=True)


def assert_rows_of(mpesim, name, printed):
    """A later release may add columns."""
    old = list(csv.DictReader((mpesim.folder / name / "results.csv").read_text().splitlines()))
    new = csv.DictReader(printed.splitlines())
    assert [{column: row[column] for column in old[0]} for row in new] == old


@every_study
def test_a_config_and_its_folder_run(mpesim, name):
    for config in (f"{name}.yaml", name):
        assert_rows_of(mpesim, name, mpesim("run", config, "--format=csv").stdout)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "figure"),
    [("broadcast", "speedup"), ("goal", "link_use"), ("cipher", "cycles"), ("program", "cycles")],
)
def test_a_folder_plots(mpesim, name, figure):
    mpesim("plot", name)
    assert b"<svg" in mpesim.files(name)[f"{figure}.svg"]


def test_shards_merge(mpesim):
    merged = mpesim("merge", "shard1", "shard2", "--out=out", "--no-plots", "--format=csv")
    assert_rows_of(mpesim, "broadcast", merged.stdout)
