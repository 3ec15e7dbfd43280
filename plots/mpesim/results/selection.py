"""Chooses the rows that a figure shows."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mpesim.errors import BadInputError
from mpesim.results.cells import as_in_a_cell, cell_of, matches, numbers
from mpesim.results.study import Study
from mpesim.text import shorten

Group = tuple[str, ...]


def groups(rows: pd.DataFrame, keys: Sequence[str]) -> dict[Group, pd.DataFrame]:
    """The rows for each combination of the keys' values, in sweep order."""
    if not keys:
        return {(): rows}
    return {tuple(map(str, cells)): part for cells, part in rows.groupby(list(keys), sort=False)}


def combinations(rows: pd.DataFrame, keys: Sequence[str]) -> list[Group]:
    if not keys:
        return [()]
    return list(rows[list(keys)].drop_duplicates().itertuples(index=False, name=None))


def apply_where(rows: pd.DataFrame, where: Mapping[str, Sequence[object]]) -> pd.DataFrame:
    for name, allowed in where.items():
        kept = rows[matches(rows[name], allowed)]
        if kept.empty:
            raise BadInputError(
                f"plot.where.{name}: no point has {' or '.join(map(cell_of, allowed)) or 'it'}; "
                f"choose from {shorten(', '.join(rows[name].unique()), 200)}"
            )
        rows = kept
    return rows


def has_baseline(rows: pd.DataFrame, study: Study) -> "pd.Series[bool]":
    if study.cases and "case" in rows:
        return rows["case"].isin(list(study.baselines))
    return pd.Series(data=True, index=rows.index)


def without_baseline(rows: pd.DataFrame, study: Study, speedup: str) -> pd.DataFrame:
    """Drops the points that are their own baseline, unless there are no others."""
    own = pd.Series(data=False, index=rows.index)
    for case, baseline in ({None: study.baseline} if study.baseline else study.baselines).items():
        alike = pd.Series(data=True, index=rows.index)
        for name, value in [*baseline.items(), ("case", case)]:
            if name in rows and value is not None:
                alike &= matches(rows[name], [value, as_in_a_cell(value)])
        # The baseline may also override keys that are not swept; then these rows are not its own.
        if numbers(rows[speedup][alike]).dropna().eq(1).all():
            own |= alike
    return rows if own.all() else rows[~own]


def spread(rows: pd.DataFrame, keys: Sequence[str], count: int) -> pd.DataFrame:
    """Keeps `count` combinations of the keys, evenly spread from the first to the last."""
    places = rows.groupby(list(keys), sort=False).ngroup()
    return rows[places.isin(np.linspace(0, places.max(), count).round())]
