"""The command's tables as DataFrames, which remember enough of their run to be drawn."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd

from mpesim.api.calling import Request, call
from mpesim.errors import BadInputError
from mpesim.results.cells import GUARD, numbers
from mpesim.results.folder import FINISHED
from mpesim.results.tables import Table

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


def write_folder(rows: pd.DataFrame, folder: Path) -> None:
    if ATTRIBUTE not in rows.attrs:
        raise BadInputError(
            "these rows do not name their run; give the rows of one mpesim.run, or a results "
            "folder. pandas drops the name when it joins different runs, so compare those in one "
            "run, with `sweep` or `cases`"
        )
    files = rows.attrs[ATTRIBUTE]
    run = json.loads(files["run.json"])
    if missing := [it["name"] for it in run["columns"] if it["name"] not in rows]:
        raise BadInputError(f"the rows lack {', '.join(missing)}; drop rows, but not columns")
    if rows.empty:
        raise BadInputError("there are no rows to draw")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    # No spreadsheet sees this folder, but reading it takes one guard off.
    cells = {
        name: rows[name].str.replace(f"^{GUARD}", 2 * GUARD, regex=True) for name in _texts(rows)
    }
    for name in rows.select_dtypes(bool).columns:
        cells[name] = rows[name].map({True: "true", False: "false"})
    table = rows.assign(**cells).sort_index().reset_index(drop=True)
    table.attrs = {}  # pandas would copy them at every step.
    path = folder / "results.csv"
    table.to_csv(path, index=False, float_format="%.15g", lineterminator="\r\n")
    keys, results = (
        [it["name"] for it in run["columns"] if it["role"] == role] for role in ("key", "result")
    )
    if "seed" in keys:
        # A mean's keys must be spelt as its points' are.
        spelt = pd.concat(Table(path, keys, keys).parts(keys))[keys].drop(columns="seed")
        finished = table.loc[table["outcome"].isin(FINISHED), results]
        (folder / "summary.csv").write_bytes(means_of(spelt, finished))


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
