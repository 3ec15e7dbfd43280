"""The command's tables as DataFrames, and any DataFrame as a results folder to draw."""

import io
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mpesim.api.calling import Request, call
from mpesim.api.frame_columns import columns_of, folded
from mpesim.api.values import plain
from mpesim.errors import BadInputError
from mpesim.results.cells import GUARD, cell_of, numbers
from mpesim.results.folder import FINISHED, FORMAT_VERSION, KEYS, Column
from mpesim.results.selection import combinations

ATTRIBUTE = "mpesim"


def read_frame(csv: bytes) -> pd.DataFrame:
    rows = pd.read_csv(
        io.BytesIO(csv),
        dtype={"case": str, "name": str},
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    texts = {name: rows[name].str.removeprefix(GUARD) for name in _texts(rows)}
    return rows.assign(**texts, **_integers_with_gaps(csv, rows))


def _integers_with_gaps(csv: bytes, rows: pd.DataFrame) -> dict[str, "pd.Series[int]"]:
    """By default these are read as floats, which round beyond 2**53."""
    names = [
        name for name in rows.select_dtypes(float).columns if 0 < rows[name].count() < len(rows)
    ]
    if not names:
        return {}
    exact = pd.read_csv(
        io.BytesIO(csv), usecols=names, dtype_backend="numpy_nullable", low_memory=False
    )
    return {name: exact[name] for name in exact.select_dtypes("integer").columns}


def remember(rows: pd.DataFrame, folder: Path) -> None:
    """Keeps the folder's small files, as text so that Parquet and pickle keep them too."""
    copies = json.loads((folder / "run.json").read_bytes()).get("files", {}).values()
    names = ["run.json", *(it for it in copies if it.endswith(".mplstyle"))]
    rows.attrs[ATTRIBUTE] = {
        name: (folder / name).read_text(encoding="utf-8", errors="replace")
        for name in names
        if (folder / name).exists()
    }


def write_folder(
    rows: pd.DataFrame, folder: Path, plot: Mapping[str, Any] | None = None
) -> dict[str, str]:
    """Writes any frame as a results folder. Returns the frame's name for each column there."""
    if rows.empty:
        raise BadInputError("there are no rows to draw")
    files = rows.attrs.get(ATTRIBUTE, {})
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    run = json.loads(files["run.json"]) if files else _unknown_run(rows)

    table = _flattened(rows.sort_index() if files else rows)
    names = {folded(name): str(name) for name in table.columns}
    if len(names) < len(table.columns):
        raise BadInputError("two columns have the same name, but for case; rename or drop one")
    cells = table.set_axis(list(names), axis="columns").apply(_cells_of)
    if "outcome" not in cells:
        cells["outcome"] = "ok"
    plot = run["config"].get("plot", {}) | dict(plot or {})
    columns = columns_of(cells, [Column(**it) for it in run["columns"]], plot, names)
    _check_distinct(cells, columns)

    run["columns"] = [
        {
            "name": it.name,
            "role": "key" if it.role in KEYS else it.role,
            "label": it.label,
            "unit": it.unit,
        }
        for it in columns
    ]
    run["written"] = ["results.csv", "summary.csv"]
    (folder / "run.json").write_text(json.dumps(run, ensure_ascii=False), encoding="utf-8")
    # No spreadsheet sees this folder, but reading it takes one guard off.
    guarded = cells.replace(f"^{GUARD}", 2 * GUARD, regex=True)
    guarded.to_csv(folder / "results.csv", index=False, lineterminator="\r\n")
    keys, results = ([it.name for it in columns if it.role in of] for of in (KEYS, ["result"]))
    if "seed" in keys:
        finished = cells.loc[cells["outcome"].isin(FINISHED), results]
        (folder / "summary.csv").write_bytes(means_of(cells[keys].drop(columns="seed"), finished))
    return names


def _unknown_run(rows: pd.DataFrame) -> dict[str, Any]:
    # Traffic alone reports its latency, and nothing that a workload of the cores does.
    names = {str(name).removesuffix("_mean") for name in rows.columns}
    is_timed = "latency_cycles" not in names or any(it in names for it in ("transfers", "time_ms"))
    return {"format_version": FORMAT_VERSION, "config": {}, "columns": [], "timed": is_timed}


def _flattened(rows: pd.DataFrame) -> pd.DataFrame:
    """Makes columns of what `groupby`, `set_index` and `concat` put in the index."""
    names = list(rows.index.names)
    if len(names) > 1 and names[0] is None:
        names[0] = "run"
    levels = [name for name in names if name is not None and name not in rows]
    table = rows.rename_axis(names).reset_index(levels).reset_index(drop=True)
    table.attrs = {}  # pandas would copy them at every step.
    return table


def _cells_of(values: "pd.Series[Any]") -> "pd.Series[str]":
    def spelt(value: object) -> str:
        value = plain(value)
        if isinstance(value, float):
            return f"{value:.15g}" if math.isfinite(value) else ""
        return cell_of(value) if isinstance(value, bool | list | dict) else str(value)

    return pd.Series(map(spelt, values.astype(object).where(values.notna(), "")), dtype=str)


def _check_distinct(cells: pd.DataFrame, columns: Sequence[Column]) -> None:
    """Rows of different runs must not be taken for one point, nor averaged as its seeds."""
    keys, results = ([it.name for it in columns if it.role == of] for of in ("key", "result"))
    rows = cells.drop_duplicates([*keys, *results] or None)
    if len(combinations(rows, keys)) < len(rows):
        raise BadInputError(
            "some rows differ in their results, but not in their keys "
            f"({', '.join(keys) or 'none'}); "
            'add a column that tells them apart, as with rows.assign(run="a"), or name one in '
            "`x`, `series` or `panels`"
        )


def means_of(keys: pd.DataFrame, results: pd.DataFrame) -> bytes:
    """The command's summary.csv, with a row for each combination of the keys.

    The two frames are joined by their index. A row that `results` lacks counts as failed.
    """
    values = results.apply(numbers).reindex(keys.index).astype(float)
    rows = keys.join(values.astype(object).where(np.isfinite(values), None))
    table = {"keys": list(keys), "results": list(results), "rows": rows.to_numpy().tolist()}
    return call("means", Request(text=json.dumps(table)), format="csv")


def _texts(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows.columns if pd.api.types.infer_dtype(rows[name]) == "string"]
