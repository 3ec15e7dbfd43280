"""Keys that follow from others, as a case's `nodes` follows from the case."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from mpesim.results.folder import Column, Results
from mpesim.results.selection import combinations


def determine(keys: Sequence[str], name: str, rows: pd.DataFrame) -> bool:
    """Whether rows that agree on the keys agree on this column too."""
    return len(combinations(rows, [*keys, name])) == len(combinations(rows, keys))


def sources_of(name: str, keys: Sequence[str], rows: pd.DataFrame) -> list[str]:
    """As few of the keys as determine a column."""
    sources = list(keys)
    for key in reversed(keys):
        fewer = [it for it in sources if it != key]
        if determine(fewer, name, rows):
            sources = fewer
    return sources


def with_case_settings(results: Results, x: str | None) -> Results:
    """Makes keys of the fewest settings that tell apart the cases at one value of `x`.

    The cases of a mesh and of a ring, each at several sizes, then form two curves against `nodes`.
    """
    study = results.study
    if x not in results.names("dependent") or x != "nodes" or not study.cases:
        return results
    cases = results.points[["case", x]].drop_duplicates("case")
    names = [key for it in study.cases.values() for key in it if key not in results.columns]
    cases = cases.assign(**{key: study.cells(key, cases, "default") for key in names})
    # Settings with few values make few curves, so they are the last to be given up.
    names = sorted(dict.fromkeys(names), key=lambda key: cases[key].nunique())
    if not determine([x, *names], "case", cases):
        return results
    needed = [key for key in sources_of("case", [x, *names], cases) if key != x]

    def widened(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(**{key: study.cells(key, rows, "default") for key in needed})

    return replace(
        results,
        columns={**results.columns, **{key: Column(key, "key", key, "") for key in needed}},
        points=widened(results.points),
        summary=None if results.summary is None else widened(results.summary),
    )
