"""The notes under a figure that say what its marks stand for and what is missing."""

import pandas as pd

from mpesim.results.cells import numbers
from mpesim.results.folder import FINISHED
from mpesim.results.study import Study
from mpesim.text import counted


def mean_notes(rows: pd.DataFrame, y: str) -> list[str]:
    if not {"seeds", f"{y}_mean"} <= set(rows):
        return []
    seeds = numbers(rows["seeds"][rows[f"{y}_mean"] != ""]).astype(int)
    fewest, most = seeds.min(), seeds.max()
    if most == 1:
        return ["One seed, so there is no interval."]
    count = most if fewest == most else f"{fewest} to {most}"
    return [f"Mean of {count} seeds, with its 95% interval."]


def scale_notes(values: "pd.Series[float]", yscale: str) -> list[str]:
    if yscale != "log" or not (hidden := int((values <= 0).sum())):
        return []
    if hidden == values.count():
        return ["The scale is linear, since no value is above 0."]
    return [f"Left out: {counted(hidden, 'value')} of 0 or less, which a log scale cannot show."]


def gap_notes(points: pd.DataFrame, y: str, study: Study) -> list[str]:
    notes = []
    total = counted(len(points), "point")
    finished = points["outcome"].isin(FINISHED)
    if not finished.all():
        causes = points["outcome"][~finished].value_counts(sort=False)
        listed = ", ".join(f"{count} {outcome}" for outcome, count in causes.items())
        notes.append(f"Left out: {causes.sum()} of {total} failed ({listed}).")
    if empty := (finished & (points[y] == "")).sum():
        cause = "whose baseline failed" if y == "speedup" and study.baselines else "with no value"
        notes.append(f"Left out: {empty} of {total} {cause}.")
    return notes
