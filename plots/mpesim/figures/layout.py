"""Gives every varying key a place: the x axis, the series, the panels or separate files."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mpesim.results.dependence import determine, sources_of
from mpesim.results.folder import KEYS, Column, Results
from mpesim.results.selection import combinations
from mpesim.results.settings import Settings

COMFORTABLE_SERIES = 8
MAX_SERIES = 16
MAX_PANELS = 16


@dataclass(frozen=True)
class Layout:
    x: str | None
    along: str | None
    """The key that changes along a line. It is `x`, unless `x` is a result."""
    bars: bool
    series: Sequence[str]
    panels: Sequence[str]
    files: Sequence[str]

    @property
    def keys(self) -> list[str]:
        """The keys that change within one figure."""
        return [*self.panels, *self.series, *([self.along] if self.along else [])]


def choose_layout(rows: pd.DataFrame, results: Results, settings: Settings) -> Layout:
    keys = [name for name in results.names(*KEYS) if name in rows]
    free = _keys_to_place(rows, results, settings)
    along = settings.x if settings.x in keys else _best_axis(rows, results, free)
    x = settings.x or along
    # Algorithms are what people compare, so they go last, where the series are taken from.
    free = sorted((name for name in free if name != along), key=lambda n: n.endswith("algorithm"))

    series, panels = settings.series, settings.panels
    if series is None:
        kept_for_panels = 1 if panels is None and len(free) > 1 else 0
        series = _last_that_fit(rows, free[kept_for_panels:], COMFORTABLE_SERIES)
    free = [name for name in free if name not in series]
    if panels is None:
        panels = _last_that_fit(rows, free, MAX_PANELS)
    files = [name for name in free if name not in panels]

    bars = x is None or (x in keys and not _is_scale(rows, results.columns[x]))
    return Layout(x, along, bars, series, panels, files)


def _keys_to_place(rows: pd.DataFrame, results: Results, settings: Settings) -> list[str]:
    """A dependent key needs no place. One that is given a place may stand in for its sources."""
    keys = [name for name in results.names("key") if name in rows and _count(rows, name) > 1]
    placed = [name for name in settings.placed if name in results.names(*KEYS)]
    free = [name for name in keys if name not in placed]
    for dependent in (name for name in placed if name in results.names("dependent")):
        for source in sources_of(dependent, keys, rows):
            others = [name for name in free if name != source]
            if source in free and determine([*placed, *others], source, rows):
                free = others
    return free


def _count(rows: pd.DataFrame, key: str) -> int:
    return rows[key].nunique()


def _is_scale(rows: pd.DataFrame, column: Column) -> bool:
    cells = rows[column.name].unique()
    return len(cells) > 1 and all(map(column.is_number, cells))


def _best_axis(rows: pd.DataFrame, results: Results, keys: Sequence[str]) -> str | None:
    def merit(name: str) -> tuple[bool, int, int]:
        return _is_scale(rows, results.columns[name]), _count(rows, name), keys.index(name)

    return max(keys, key=merit, default=None)


def _last_that_fit(rows: pd.DataFrame, keys: Sequence[str], limit: int) -> Sequence[str]:
    """The last key, and those before it for as long as their combinations are few enough."""
    while len(keys) > 1 and len(combinations(rows, keys)) > limit:
        keys = keys[1:]
    return keys
