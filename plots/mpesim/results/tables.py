"""Reads a sweep's CSV file, or an even grid of its rows if it is too long to hold."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mpesim.errors import BadInputError
from mpesim.results.cells import GUARD, matches

MAX_CELLS = 300_000
ROWS_AT_A_TIME = 10_000

Where = Mapping[str, Sequence[object]]


@dataclass(frozen=True)
class Excerpt:
    rows: pd.DataFrame
    """Indexed by their places in the file."""
    wanted: int
    """How many rows these stand for."""
    is_whole: bool

    @property
    def share(self) -> str | None:
        return (
            f"{len(self.rows):,} of the {self.wanted:,}" if len(self.rows) < self.wanted else None
        )


@dataclass(frozen=True)
class Table:
    """It has a row for each combination of its keys, of which the last changes fastest."""

    path: Path
    names: Sequence[str]
    keys: Sequence[str]

    @property
    def max_rows(self) -> int:
        return MAX_CELLS // len(self.names)

    def head(self, count: int) -> pd.DataFrame:
        return next(self.parts(self.names, size=count))

    def parts(self, names: Sequence[str], size: int | None = None) -> Iterator[pd.DataFrame]:
        return map(_unguarded, self.parts_as_written(names, size))

    def parts_as_written(
        self, names: Sequence[str], size: int | None = None
    ) -> Iterator[pd.DataFrame]:
        with pd.read_csv(
            self.path,
            usecols=list(names),
            dtype=str,
            na_filter=False,
            index_col=False,
            chunksize=size or ROWS_AT_A_TIME,
        ) as parts:
            yield from parts

    def excerpt(self, where: Where) -> Excerpt:
        """Every row if there are few. Otherwise those that `where` keeps, thinned if need be."""
        if len(rows := self.head(self.max_rows + 1)) <= self.max_rows:
            return Excerpt(rows, len(rows), is_whole=True)
        del rows
        axes, wanted = self._survey(where)
        if wanted == 0:
            raise BadInputError("plot.where: no point has all of these values; choose others")
        grid = _thin(axes, where, self.max_rows) if wanted > self.max_rows else {}
        kept = []
        for part in self.parts(self.names):
            chosen = np.ones(len(part), dtype=bool)
            for axis, places in grid.items():
                chosen &= np.isin(part.index % axis.period // axis.stride, places)
            kept.append(keep(part[chosen], where))
        return Excerpt(pd.concat(kept), wanted, is_whole=False)

    def _survey(self, where: Where) -> tuple[list["_Axis"], int]:
        """The shape of the sweep, and the number of rows that `where` keeps."""
        first, total, wanted = self.head(1).iloc[0], 0, 0
        changes: dict[str, int] = {}
        for part in self.parts([*self.keys, *where] or self.names[:1]):
            total += len(part)
            wanted += len(keep(part, where))
            for key in self.keys:
                if key not in changes and len(changed := part.index[part[key] != first[key]]):
                    changes[key] = changed[0]
        axes, period = [], total
        for key in self.keys:
            axes.append(_Axis(key, min(period, changes.get(key, period)), period))
            period = axes[-1].stride
        # Rows that repeat a value form one more axis.
        return [*axes, _Axis("", 1, period)], wanted


def keep(rows: pd.DataFrame, where: Where) -> pd.DataFrame:
    for name, allowed in where.items():
        rows = rows[matches(rows[name], allowed)]
    return rows


@dataclass(frozen=True)
class _Axis:
    key: str
    stride: int
    """Rows from one value to the next."""
    period: int
    """Rows until the first value comes again."""

    @property
    def size(self) -> int:
        return math.ceil(self.period / self.stride)


def _thin(axes: Sequence[_Axis], where: Where, max_rows: int) -> dict[_Axis, list[int]]:
    """The places to keep along each axis. The longest give way first, and `where`'s never do."""
    named = math.prod(min(it.size, len(where[it.key])) for it in axes if it.key in where)
    counts = {axis: axis.size for axis in axes if axis.key not in where}
    while math.prod(counts.values()) > max(1, max_rows // named):
        longest = max(counts, key=counts.__getitem__)
        counts[longest] = counts[longest] * 99 // 100
    return {
        axis: np.linspace(0, axis.size - 1, count).round().astype(int).tolist()
        for axis, count in counts.items()
        if count < axis.size
    }


def _unguarded(rows: pd.DataFrame) -> pd.DataFrame:
    # Joining finds the rare column with a quote far sooner than a visit to each cell would.
    guarded = [name for name in rows if GUARD in "".join(np.asarray(rows[name]))]
    return rows.assign(**{str(name): rows[name].str.removeprefix(GUARD) for name in guarded})
