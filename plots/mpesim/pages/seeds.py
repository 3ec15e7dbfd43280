"""Sets means against each other seed by seed, as every point of a sweep meets the same seeds."""

import json
import math

import pandas as pd

from mpesim.pages.measures import Measures
from mpesim.program import answer
from mpesim.results.cells import numbers


def by_seed(measures: Measures, name: str) -> pd.DataFrame:
    """A result behind each mean, with a column for each seed that was read."""
    points, keys = measures.results.points, list(measures.keys)
    points = points.drop_duplicates([*keys, "seed"])
    values = numbers(points[name])
    if name == "speedup":  # Its mean is geometric.
        values = values[values > 0].map(math.log)
    table = points.assign(value=values).set_index([*keys, "seed"])["value"].unstack()  # noqa: PD010
    return measures.rows[keys].join(table, on=keys).drop(columns=keys).astype(float)


def surely_positive(differences: pd.DataFrame) -> list[int]:
    """The rows whose mean has a 95% interval that lies above 0."""
    rows = [
        [str(place), it]
        for place, own in zip(differences.index, differences.to_numpy().tolist(), strict=True)
        for it in own
        if math.isfinite(it)
    ]
    table = json.dumps({"keys": ["row"], "results": ["gap"], "rows": rows})
    means = answer("means", "--format=json", text=table) if rows else None
    return [int(it["row"]) for it in means or [] if (it.get("gap_low") or 0) > 0]
