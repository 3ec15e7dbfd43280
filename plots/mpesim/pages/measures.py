"""A sweep's results as the report speaks of them: its points, or their means over the seeds."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mpesim.figures.chart_plan import AGAINST_BASELINE, y_columns
from mpesim.results.cells import numbers
from mpesim.results.folder import FINISHED, Results
from mpesim.results.saturation import with_saturation
from mpesim.results.selection import without_baseline
from mpesim.results.settings import Settings
from mpesim.results.wording import RATE_UNIT, Wording
from mpesim.text import counted, distinct_numbers, in_sentence


@dataclass(frozen=True)
class Comparison:
    """A small table of text. The first cell of a row names it."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    best: Sequence[tuple[int, int]] = ()
    """The row and the column of each cell that wins."""
    note: str = ""


@dataclass(frozen=True)
class Measures:
    results: Results
    wording: Wording
    rows: pd.DataFrame
    keys: Sequence[str]
    """Those that change from row to row."""
    drawn: Sequence[str]

    @classmethod
    def of(cls, results: Results, settings: Settings) -> "Measures":
        rows = results.points if results.summary is None else results.summary
        keys = [name for name in results.names("key") if name in rows and len(set(rows[name])) > 1]
        rows = with_saturation(rows.drop_duplicates(keys or None), results.points, keys)
        wording = Wording.of(results, settings.labels)
        return cls(results, wording, rows, keys, y_columns(results, settings))

    @property
    def are_means(self) -> bool:
        return self.results.summary is not None

    @property
    def saturated(self) -> "pd.Series[bool]":
        return self.rows["saturated"] == "true"

    @property
    def seeds(self) -> "pd.Series[float]":
        """How many finished, for each mean."""
        return numbers(self.rows["seeds"])

    @property
    def has_failed_seeds(self) -> bool:
        return self.are_means and any(it not in FINISHED for it in self.results.outcomes)

    def field(self, name: str) -> str:
        return f"{name}_mean" if self.are_means else name

    def values(self, name: str) -> "pd.Series[float]":
        """Of the rows that have one. Beyond saturation, latency tells only how long the run was."""
        values = numbers(self.rows[self.field(name)])
        return (values[~self.saturated] if self.is_cut_short(name) else values).dropna()

    def is_cut_short(self, name: str) -> bool:
        return name.startswith("latency") and name.endswith("cycles") and bool(self.saturated.any())

    def compared(self, name: str) -> "pd.Series[float]":
        """As `values`, but without the baseline's own points where they would only say 1."""
        values = self.values(name)
        if name not in AGAINST_BASELINE:
            return values
        others = without_baseline(self.rows, self.results.study, self.field("speedup"))
        return values[values.index.isin(others.index)]

    def ends(self, name: str) -> tuple["pd.Series[float]", "pd.Series[float]"]:
        """Of each value's 95% interval. Both are the value itself where it has none."""
        values = self.values(name)
        if not self.are_means:
            return values, values
        low, high = (numbers(self.rows[name + end][values.index]) for end in ("_low", "_high"))
        return low.fillna(values), high.fillna(values)

    def texts(self, name: str, places: Sequence[int]) -> list[str]:
        """The values of some rows, each with its interval; or else why there is none."""
        values, (low, high) = self.values(name), self.ends(name)
        known = [it for it in places if it in values.index]
        means = dict(zip(known, distinct_numbers(*values[known]), strict=True))
        texts = []
        for place in places:
            if place not in means:
                texts.append(self._lack(name, place))
            elif low[place] == high[place]:
                texts.append(means[place])
            else:
                texts.append(
                    "{} ({} to {})".format(means[place], *distinct_numbers(low[place], high[place]))
                )
        return texts

    def texts_with_seeds(self, name: str, places: Sequence[int]) -> list[str]:
        """As `texts`, but if any point failed, each mean says how many seeds it is of."""
        texts = self.texts(name, places)
        if not self.has_failed_seeds:
            return texts
        seeds = self.seeds[self.values(name).index]
        return [
            f"{text}, {counted(int(seeds[place]), 'seed')}" if place in seeds.index else text
            for place, text in zip(places, texts, strict=True)
        ]

    def amount(self, name: str, number: str) -> str:
        return f"{number} {self.results.columns[name].unit}".rstrip()

    def noun(self, name: str) -> str:
        """What a sentence calls a result. `amount` gives its unit."""
        return in_sentence(self.title(name))

    def key_noun(self, key: str) -> str:
        return in_sentence(self.wording.label(key)).replace(RATE_UNIT, "")

    def title(self, name: str) -> str:
        return self.wording.axis_label(name) if name == "speedup" else self.wording.label(name)

    def names(self, key: str, cells: Sequence[str]) -> dict[str, str]:
        return dict(zip(cells, self.wording.values([key], [[it] for it in cells]), strict=True))

    def _lack(self, name: str, place: int) -> str:
        if place not in self.rows.index:
            return ""
        if self.saturated[place] and self.is_cut_short(name):
            return "saturated"
        return "failed" if self.rows[self.field("cycles")][place] == "" else ""


def span(values: "pd.Series[float]") -> str:
    if values.empty:
        return ""
    return " to ".join(dict.fromkeys(distinct_numbers(values.min(), values.max())))
