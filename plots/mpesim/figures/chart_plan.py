"""Plans the figures of a results folder: for each one, its data, layout and notes."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mpesim.errors import BadInputError
from mpesim.figures.layout import COMFORTABLE_SERIES, MAX_PANELS, MAX_SERIES, Layout, choose_layout
from mpesim.figures.notes import gap_notes, mean_notes
from mpesim.results.cells import numbers
from mpesim.results.folder import Results, csv_of
from mpesim.results.saturation import saturation_note, with_saturation
from mpesim.results.selection import apply_where, combinations, groups, spread, without_baseline
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording

MAX_FILES = 8
MAX_CATEGORIES = 32
MAX_BARS = 96


@dataclass(frozen=True)
class Fields:
    """The columns of a chart's data that hold its coordinates."""

    x: str | None
    y: str
    interval: tuple[str, str] | None
    bound: str | None
    saturated: str | None


@dataclass(frozen=True)
class Chart:
    stem: str
    y: str
    title: str
    subtitle: str
    notes: Sequence[str]
    layout: Layout
    fields: Fields
    wording: Wording
    data: pd.DataFrame

    def csv(self) -> str:
        return csv_of(self.data, self.wording.columns)


def y_columns(results: Results, settings: Settings) -> list[str]:
    if not results.is_timed and not settings.y:
        return ["latency_cycles", "accepted_rate"]
    defaults = [name for name in ("speedup", "cycles") if name in results.columns]
    return list(dict.fromkeys(settings.y or defaults))


def plan_charts(results: Results, settings: Settings) -> list[Chart]:
    _check_roles(results, settings)
    points = apply_where(results.points, settings.where)
    summary = None
    if results.summary is not None and settings.can_average(results.names("key")):
        summary = apply_where(results.summary, settings.where)
    return [
        chart
        for y in y_columns(results, settings)
        for chart in _Planner(results, settings, points, summary, y).charts()
    ]


def _check_roles(results: Results, settings: Settings) -> None:
    for key, names, allowed in (
        ("x", [settings.x] if settings.x else [], results.names("key", "result")),
        ("y", settings.y, results.names("result")),
        ("series", settings.series or (), results.names("key")),
        ("panels", settings.panels or (), results.names("key")),
        ("where", settings.where, list(results.columns)),
    ):
        for name in names:
            if name not in allowed:
                remedy = f"choose from {', '.join(allowed)}" if allowed else "sweep it first"
                raise BadInputError(f"plot.{key}: {name!r} is not a column it can use; {remedy}")


@dataclass(frozen=True)
class _Planner:
    results: Results
    settings: Settings
    points: pd.DataFrame
    summary: pd.DataFrame | None
    y: str

    @property
    def wording(self) -> Wording:
        return Wording.of(self.results, self.settings.labels)

    def field(self, name: str) -> str:
        averaged = self.summary is not None and self.results.columns[name].role == "result"
        return f"{name}_mean" if averaged else name

    def charts(self) -> list[Chart]:
        rows = self.points if self.summary is None else self.summary
        layout = choose_layout(rows, self.results, self.settings)
        # On a curve against the baseline's own key, its 1.0 is a point like any other.
        if self.y == "speedup" and (layout.bars or layout.x not in self.results.baseline):
            rows = without_baseline(rows, self.results, self.field(self.y))
            layout = choose_layout(rows, self.results, self.settings)
        rows, notes = self.readable_subset(rows, layout)
        parts = [
            part
            for part in groups(rows, layout.files).values()
            if numbers(part[self.field(self.y)]).notna().any()
        ]
        return [
            self.chart(self.y if place == 1 else f"{self.y}-{place}", part, layout, notes)
            for place, part in enumerate(parts, start=1)
        ]

    def readable_subset(self, rows: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, list[str]]:
        limits = [
            (layout.files, MAX_FILES, MAX_FILES),
            (layout.panels, MAX_PANELS, MAX_PANELS),
            (layout.series, MAX_SERIES, COMFORTABLE_SERIES),
        ]
        if layout.bars and layout.x:
            series = min(MAX_SERIES, len(combinations(rows, layout.series)))
            categories = min(MAX_CATEGORIES, MAX_BARS // series)
            limits.append(([layout.x], categories, categories))
        notes = list(self.results.thinning)
        for keys, limit, kept in limits:
            total = len(combinations(rows, keys))
            if total > limit:
                rows = spread(rows, keys, kept)
                what = " and ".join(map(self.wording.label, keys))
                notes.append(f"Only {kept} of the {total} values of {what} are drawn.")
        return rows, notes

    def chart(self, stem: str, rows: pd.DataFrame, layout: Layout, notes: Sequence[str]) -> Chart:
        keys = [name for name in self.results.names("key") if name in rows]
        fixed = [name for name in keys if name not in layout.keys]
        points = self.points.merge(rows[keys].drop_duplicates()) if keys else self.points
        notes = [*notes, *mean_notes(rows, self.y), *gap_notes(points, self.y)]
        if layout.along and layout.along != layout.x:
            notes.append(f"{self.wording.label(layout.along)} changes along each line.")
        if keys and (repeated := rows.duplicated(keys)).any():
            rows = rows[~repeated]
            notes.append("Where points have the same settings, only the first is drawn.")

        rows, bound = self.with_bound(rows, layout)
        saturated = None
        if (points["outcome"] == "saturated").any():
            rows, saturated = with_saturation(rows, points, keys), "saturated"
            notes.append(saturation_note(self.y))
        fields = Fields(
            x=layout.x and self.field(layout.x),
            y=self.field(self.y),
            interval=None if self.summary is None else (f"{self.y}_low", f"{self.y}_high"),
            bound=bound,
            saturated=saturated,
        )
        shown = dict.fromkeys(
            [*keys, fields.x, fields.y, *(fields.interval or ()), bound, saturated]
        )
        return Chart(
            stem=stem,
            y=self.y,
            title=self.wording.title,
            subtitle="; ".join(self.wording.setting(name, rows[name].iloc[0]) for name in fixed),
            notes=notes,
            layout=layout,
            fields=fields,
            wording=self.wording,
            data=rows[[name for name in shown if name]],
        )

    def with_bound(self, rows: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, str | None]:
        """Adds a column with the one bound that a panel shows at each x, and names it."""
        if self.y != "cycles" or "bound_cycles" not in self.points or layout.x != layout.along:
            return rows, None
        bounds = numbers(rows[self.field("bound_cycles")])
        if bounds.isna().all():
            return rows, None
        place = [rows[name] for name in layout.keys if name not in layout.series]
        lowest = bounds.groupby(place or [pd.Series(0, index=rows.index)]).transform("min")
        name = "lowest_bound_cycles" if (bounds > lowest).any() else "bound_cycles"
        cells = lowest.map("{:.15g}".format).where(lowest.notna(), "")
        return rows.assign(**{name: cells}), name
