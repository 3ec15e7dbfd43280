"""Reads a results folder."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from mpesim.errors import BadInputError
from mpesim.results.cells import GUARD, is_number
from mpesim.results.settings import Settings
from mpesim.results.study import Study
from mpesim.results.tables import Excerpt, Table

FORMAT_VERSION = 2
KEYS = ("key", "dependent")
FINISHED = ("ok", "saturated")
SUMMARY_SUFFIXES = ("_mean", "_low", "_high")


@dataclass(frozen=True)
class Column:
    name: str
    role: str
    """`key`, `outcome` or `result`; or `dependent`, for a key that follows from the others."""
    label: str
    unit: str
    guarded: frozenset[str] = frozenset()
    """Of a key, the cells that results.csv guards from spreadsheets."""

    def is_number(self, cell: str) -> bool:
        # A case is a name even when it looks like a number.
        return self.name != "case" and is_number(cell)


@dataclass(frozen=True)
class Results:
    """Of a long sweep, `points` and `summary` hold only some rows."""

    name: str
    columns: Mapping[str, Column]
    study: Study
    points: pd.DataFrame
    summary: pd.DataFrame | None
    is_timed: bool
    """Whether `cycles` measures the work. Otherwise a run lasts as long as it is told to."""
    table: Table
    """Every point, on disk."""
    files: frozenset[str]
    """What the run wrote. Anything else in its folder is the user's."""
    outcomes: Counter[str]
    """Of every point."""
    is_whole: bool
    thinning: Sequence[str]
    """What a chart must say about the rows that it lacks."""

    def names(self, *roles: str) -> list[str]:
        return _named(self.columns, *roles)


def csv_of(rows: pd.DataFrame, columns: Mapping[str, Column]) -> str:
    """The rows as a file, with the keys' cells guarded as the command guarded them."""
    guarded = {
        name: [GUARD + cell if cell in column.guarded else cell for cell in rows[name]]
        for name, column in columns.items()
        if name in rows and column.guarded
    }
    # With CRLF as the line end, a cell that holds either character is quoted.
    return rows.assign(**guarded).to_csv(index=False, lineterminator="\r\n")


def read_results(folder: Path, settings: Settings) -> Results:
    try:
        return _read_folder(folder, settings)
    except BadInputError:
        raise
    except (FileNotFoundError, NotADirectoryError) as error:
        raise BadInputError(
            f"{error.filename} does not exist; give a folder written by `mpesim run --out`"
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadInputError(
            f"{folder}: the results are damaged ({type(error).__name__}: {error}); "
            "run the config again"
        ) from error


def _read_folder(folder: Path, settings: Settings) -> Results:
    run = json.loads((folder / "run.json").read_bytes())
    if run["format_version"] not in range(1, FORMAT_VERSION + 1):
        raise BadInputError(
            f"{folder / 'run.json'}: format_version is {run['format_version']}, not 1 to "
            f"{FORMAT_VERSION}; draw it with the version of mpesim that wrote it"
        )
    columns = _columns_of(run)
    keys = _named(columns, *KEYS)
    table = Table(folder / "results.csv", list(columns), _named(columns, "key"))
    outcomes, guarded = _survey(table, keys)
    columns |= {key: replace(columns[key], guarded=frozenset(guarded[key])) for key in keys}

    where = {name: values for name, values in settings.where.items() if name in columns}
    summary, means = summary_table(folder, columns), None
    files = frozenset(name for name in run["written"] if (folder / name).exists())
    if summary.path.name in files and settings.can_average(keys):
        means = summary.excerpt(where)
        if means.share:
            where = {key: means.rows[key].unique().tolist() for key in summary.keys}
    points = table.excerpt(where)
    return Results(
        name=run["config"].get("name", ""),
        columns=columns,
        study=Study(run["config"]),
        points=points.rows,
        summary=means.rows if means else None,
        is_timed=_is_timed(run),
        table=table,
        files=files,
        outcomes=outcomes,
        is_whole=(means or points).is_whole,
        thinning=_thinning_notes(points, means, outcomes),
    )


def _named(columns: Mapping[str, Column], *roles: str) -> list[str]:
    return [column.name for column in columns.values() if column.role in roles]


def _columns_of(run: Mapping[str, Any]) -> dict[str, Column]:
    """The keys that make a point come first in a row, so any later key is dependent."""
    columns: dict[str, Column] = {}
    for it in run["columns"]:
        role = "dependent" if it["role"] == "key" and "outcome" in columns else it["role"]
        columns[it["name"]] = Column(it["name"], role, it["label"], it["unit"])
    return columns


def _is_timed(run: Mapping[str, Any]) -> bool:
    # The first release did not say, and had one workload that was not.
    return bool(run.get("timed", run.get("workload") != "traffic"))


def _survey(table: Table, keys: Sequence[str]) -> tuple[Counter[str], dict[str, set[str]]]:
    """The outcomes of all the points, and each key's guarded cells."""
    outcomes: Counter[str] = Counter()
    guarded: dict[str, set[str]] = {key: set() for key in keys}
    for part in table.parts_as_written(["outcome", *keys]):
        outcomes.update(part["outcome"].tolist())
        for key, cells in guarded.items():
            cells.update(
                it.removeprefix(GUARD) for it in part[key].unique() if it.startswith(GUARD)
            )
    return outcomes, guarded


def summary_table(folder: Path, columns: Mapping[str, Column]) -> Table:
    keys = [name for name in _named(columns, "key") if name != "seed"]
    figures = [name + suffix for name in _named(columns, "result") for suffix in SUMMARY_SUFFIXES]
    names = [*keys, *_named(columns, "dependent"), "seeds", *figures]
    return Table(folder / "summary.csv", names, keys)


def _thinning_notes(points: Excerpt, means: Excerpt | None, outcomes: Counter[str]) -> list[str]:
    notes = []
    if share := (means or points).share:
        notes.append(f"Drawn from an even grid of {share} {'means' if means else 'points'}.")
    if means and points.share and set(outcomes) != {"ok"}:
        notes.append(f"Failures and saturation are counted in only {points.share} points.")
    return notes
