"""The time of one undisturbed transfer, which no broadcast on a crossbar can beat."""

from dataclasses import dataclass

import pandas as pd

from mpesim.figures.layout import Layout
from mpesim.results.cells import numbers
from mpesim.results.study import Study

COLUMN = "bound_cycles"
TOPOLOGY = "crossbar"


@dataclass(frozen=True)
class Bound:
    field: str
    name: str
    cells: "pd.Series[str]"
    """The one bound that a panel shows at each x, in the rows of the crossbar."""


def find_bound(rows: pd.DataFrame, suffix: str, layout: Layout, study: Study) -> Bound | None:
    """Other interconnects take longer over one transfer, so the formula says nothing of them."""
    if COLUMN + suffix not in rows or layout.x != layout.along:
        return None
    applies = study.cells("bus.topology", rows, TOPOLOGY) == TOPOLOGY
    bounds, cycles = (numbers(rows[it + suffix]).where(applies) for it in (COLUMN, "cycles"))
    place = [rows[name] for name in layout.keys if name not in layout.series]
    place = place or [pd.Series(0, index=rows.index)]
    lowest, quickest = (it.groupby(place).transform("min") for it in (bounds, cycles))
    # A series that has no bound of its own may be quicker than the bound of another.
    lowest = lowest.where(applies & (lowest <= quickest))
    if lowest.isna().all():
        return None
    field, name = COLUMN, "One-transfer bound"
    if (bounds > lowest).any():
        field, name = f"lowest_{COLUMN}", "Lowest one-transfer bound"
    cells = lowest.map("{:.15g}".format).where(lowest.notna(), "")
    return Bound(field, name if applies.all() else f"{name} of the {TOPOLOGY}", cells)
