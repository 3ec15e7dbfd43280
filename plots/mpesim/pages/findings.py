"""The headlines of a sweep, in sentences."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd

from mpesim.figures.chart_plan import y_columns
from mpesim.figures.pareto import MORE_IS_BETTER, on_front
from mpesim.results.cells import numbers
from mpesim.results.folder import Results
from mpesim.results.saturation import with_saturation
from mpesim.results.selection import groups, without_baseline
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording
from mpesim.text import counted

MAX_LISTED = 8
RATE_UNIT = " (words a node a cycle)"
RATE = "traffic.rate"
AGAINST_BASELINE = ("speedup", "saved_cycles")


def findings(results: Results, settings: Settings) -> list[str]:
    """The outcomes, the extremes of each result that is drawn, and which choices come out best."""
    averaged = results.summary is not None
    rows = results.points if results.summary is None else results.summary
    keys = [name for name in results.names("key") if name in rows]
    wording = Wording.of(results, settings.labels)
    rows = with_saturation(rows, results.points, keys)
    sweep = _Sweep(results, wording, rows, keys, "_mean" if averaged else "")
    drawn = y_columns(results, settings)
    sentences = [
        _outcomes(results.outcomes),
        "" if results.is_whole else f"The rest is of only the {len(rows):,} rows read for drawing.",
        "The figures that follow are means over the seeds." if averaged else "",
        sweep.saturation(),
        *map(sweep.extremes, dict.fromkeys([*drawn, *settings.pareto])),
        sweep.gains(),
        *(sweep.wins(key, drawn[0]) for key in keys),
        *(sweep.front(settings.pareto[0], y) for y in settings.pareto[1:]),
    ]
    return [it for it in sentences if it]


def _outcomes(counts: Counter[str]) -> str:
    if list(counts) == ["ok"]:
        return f"{counted(counts.total(), 'point')} ran, and none failed."
    listed = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
    return f"{counted(counts.total(), 'point')} ran: {listed}."


@dataclass(frozen=True)
class _Sweep:
    results: Results
    wording: Wording
    rows: pd.DataFrame
    keys: list[str]
    suffix: str

    @property
    def saturated(self) -> "pd.Series[bool]":
        return self.rows["saturated"] == "true"

    def values(self, name: str) -> "pd.Series[float]":
        return numbers(self.rows[name + self.suffix]).dropna()

    def compared(self) -> pd.DataFrame:
        return without_baseline(self.rows, self.results, "speedup" + self.suffix)

    def saturation(self) -> str:
        if RATE not in self.keys or not self.saturated.any():
            return ""
        others = [key for key in self.keys if key != RATE]
        curves = groups(self.rows, others)
        limits: dict[str, list[str]] = {}
        for name, curve in zip(self.wording.values(others, curves), curves.values(), strict=True):
            lowest = numbers(curve[RATE][curve["saturated"] == "true"]).min()
            limits.setdefault("" if pd.isna(lowest) else _shown(lowest), []).append(name)
        never = limits.pop("", [])
        loads = [f"{load} ({_listed(names)})" if others else load for load, names in limits.items()]
        text = f"The lowest load that saturates, in words a node a cycle, is {_listed(loads)}."
        return text + f" No load that was tried saturates {_listed(never)}." * bool(never)

    def extremes(self, name: str) -> str:
        values, label = self.values(name), self.wording.axis_label(name)
        if name in AGAINST_BASELINE:
            values = values[values.index.isin(self.compared().index)]
        # Beyond saturation, latency tells only how long the run was.
        if name.startswith("latency") and self.saturated.any():
            values, label = values[~self.saturated], f"{label}, short of saturation,"
        if values.empty:
            return ""
        if values.min() == values.max():
            return f"{label} is {_shown(values.max())}{' at every point' * (len(values) > 1)}."
        most, least = self.at(values, values.max()), self.at(values, values.min())
        return f"{label} is at most {most}, and at least {least}."

    def at(self, values: "pd.Series[float]", value: float) -> str:
        places = values.index[values == value]
        row = self.rows.loc[places].iloc[0]
        where = "; ".join(self.wording.setting(key, row[key]) for key in self.keys)
        others = f"; and {counted(len(places) - 1, 'other point')}" * (len(places) > 1)
        return f"{_shown(value)} ({where.replace(RATE_UNIT, '')}{others})"

    def gains(self) -> str:
        if "speedup" not in self.results.columns:
            return ""
        rows = self.compared()
        rows = rows[rows["speedup" + self.suffix] != ""]
        if len(rows) <= 1:
            return ""
        low, high = (
            numbers(rows["speedup" + (end if self.suffix else "")]) for end in ("_low", "_high")
        )
        quicker, slower = (low > 1).sum(), (high < 1).sum()
        sure, level = (
            (", with 95% confidence", "too close to tell") if self.suffix else ("", "level")
        )
        counts = {"quicker": quicker, "slower": slower, level: len(rows) - quicker - slower}
        shares = [f"{count:,} {verdict}" for verdict, count in counts.items() if count]
        return f"{len(rows):,} points are set against the baseline{sure}: {', '.join(shares)}."

    def wins(self, key: str, name: str) -> str:
        """For a choice among names, how often each is best when all else is equal."""
        is_choice = (
            key != "case" and not self.rows[key].map(self.results.columns[key].is_number).any()
        )
        others = [it for it in self.keys if it != key]
        if not is_choice or not others or not self.results.is_timed:
            return ""
        if name == "cycles" or (name == "speedup" and key in self.results.baseline):
            name = "time_ns"
        values = self.values(name)
        rows = self.rows.loc[values.index]
        more = name.startswith(MORE_IS_BETTER)
        settings = [rows[it] for it in others]
        best = values == values.groupby(settings).transform("max" if more else "min")
        alone = best & (best.groupby(settings).transform("sum") == 1)
        total = values.groupby(settings).ngroups
        if total <= 1 or self.rows[key].nunique() == 1:  # noqa: PD101
            return ""
        counts = rows[key][alone].value_counts()
        shares = [f"{self.wording.value(key, str(it))} in {n:,}" for it, n in counts.items()]
        if ties := total - alone.sum():
            shares.append(f"a tie in {ties:,}")
        measure = f"{'highest' if more else 'lowest'} {_in_sentence(self.wording.label(name))}"
        return (
            f"{self.wording.label(key)} with the {measure}, in {total:,} settings of the other "
            f"keys: {_listed(shares)}."
        )

    def front(self, x: str, y: str) -> str:
        points = self.results.points
        first, second = (_in_sentence(self.wording.label(it)) for it in (x, y))
        return (
            f"The Pareto front of {first} and {second} holds {on_front(points, x, y).sum():,} of "
            f"the {len(points):,} points."
        )


def _in_sentence(label: str) -> str:
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def _listed(items: list[str]) -> str:
    more = [f"and {len(items) - MAX_LISTED:,} more"] * (len(items) > MAX_LISTED)
    return "; ".join(items[:MAX_LISTED] + more)


def _shown(value: float) -> str:
    return f"{value:,.0f}" if value.is_integer() or abs(value) >= 1000 else f"{value:.4g}"  # noqa: PLR2004
