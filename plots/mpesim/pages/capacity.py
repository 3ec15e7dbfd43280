"""The range of loads in which each curve of a sweep of traffic saturates."""

from dataclasses import dataclass

import pandas as pd

from mpesim.pages.measures import Comparison, Measures, span
from mpesim.results.cells import numbers
from mpesim.results.folder import FINISHED
from mpesim.results.saturation import RATE, SCALE
from mpesim.results.selection import groups
from mpesim.text import distinct_numbers, every, listed

MAX_CURVES = 64
MAX_RANGES = 8
UNIT = "words a node a cycle"
LOAD_UNITS = {RATE: UNIT, SCALE: "multiples of the given load"}


@dataclass(frozen=True)
class Capacity:
    """Only some loads are tried, so the one at which a curve saturates is known only as a range."""

    name: str
    carried: float | None
    """The highest load below any that saturates."""
    saturated: float | None
    """The lowest load that saturates with every seed, or else with any."""
    is_unanimous: bool
    most_accepted: float

    def loads(self, unit: str = "") -> str:
        low, high = distinct_numbers(self.carried or 0, self.saturated or 0)
        if self.saturated is None:
            return f"at no load up to {low}{unit}"
        loads = f"at or below {high}" if self.carried is None else f"between {low} and {high}"
        return loads + unit + " with some seeds" * (not self.is_unanimous)


def _load_key(measures: Measures) -> str | None:
    """A scale counts only if some point saturates, since it may be a trace's, which never does."""
    if RATE in measures.keys:
        return RATE
    return SCALE if SCALE in measures.keys and measures.saturated.any() else None


def capacities(measures: Measures) -> list[Capacity]:
    """Those that carry the most come first."""
    load = _load_key(measures)
    if load is None:
        return []
    others = [key for key in measures.keys if key != load]
    points = measures.results.points
    curves = groups(points[points["outcome"].isin(FINISHED)], others)
    names = measures.wording.values(others, curves)
    found = [_capacity(load, *it) for it in zip(names, curves.values(), strict=True) if len(it[1])]
    return sorted(found, key=lambda it: (-(it.carried or 0), -it.most_accepted))


def _capacity(load: str, name: str, curve: pd.DataFrame) -> Capacity:
    loads = numbers(curve[load])
    shares = (curve["outcome"] == "saturated").groupby(loads).mean()
    some, every = shares.index[shares > 0], shares.index[shares == 1]
    below = shares.index[shares.index < some.min()] if len(some) else shares.index
    return Capacity(
        name=name,
        carried=max(below, default=None),
        saturated=min(every, default=min(some, default=None)),
        is_unanimous=len(every) > 0,
        most_accepted=numbers(curve["accepted_rate"]).groupby(loads).mean().max(),
    )


def saturation(measures: Measures) -> str:
    curves = capacities(measures)
    what = "The background traffic" if measures.results.is_timed else "The traffic"
    if not curves:
        return _at_one_load(measures, what)
    if all(it.saturated is None for it in curves):
        return "No load that was tried saturates the interconnect."
    unit = LOAD_UNITS[_load_key(measures) or RATE]
    if len(curves) == 1:
        return f"{what} saturates {curves[0].loads(f' {unit}')}."
    ranges: dict[str, list[str]] = {}
    for curve in curves:
        ranges.setdefault(curve.loads(), []).append(curve.name)
    if len(ranges) == 1:
        return f"{what} saturates {curves[0].loads(f' {unit}')}, in {every(len(curves), 'curve')}."
    parts = [f"{loads} for {listed(names, 4)}" for loads, names in ranges.items()]
    shown = "; ".join(parts[:MAX_RANGES]) + "; and lower for the rest" * (len(parts) > MAX_RANGES)
    first, second = curves[:2]
    is_clear = second.saturated is not None and second.saturated <= (first.carried or 0)
    winner = f"The most load is carried with {first.name}. " * is_clear
    return f"{winner}{what} saturates, in {unit}, {shown}."


def _at_one_load(measures: Measures, what: str) -> str:
    if not measures.saturated.any():
        return ""
    accepted = span(numbers(measures.rows[measures.field("accepted_rate")][measures.saturated]))
    where = "" if measures.saturated.all() else " at some points"
    return f"{what} saturates{where}: more is offered than the {accepted} {UNIT} that get through."


def capacity_table(measures: Measures) -> list[Comparison]:
    curves = capacities(measures)[:MAX_CURVES]
    if len(curves) <= 1:
        return []
    accepted = distinct_numbers(*(it.most_accepted for it in curves))
    load = _load_key(measures) or RATE
    keys = ", ".join(measures.wording.label(key) for key in measures.keys if key != load)
    rows = [[it.name, it.loads(), most] for it, most in zip(curves, accepted, strict=True)]
    return [
        Comparison(
            caption=f"Saturation, in {LOAD_UNITS[load]}",
            headings=[keys, "Saturates", "Most accepted" + f" ({UNIT})" * (load != RATE)],
            rows=rows,
            note="A range runs from the highest load that was carried to the lowest that was not.",
        )
    ]
