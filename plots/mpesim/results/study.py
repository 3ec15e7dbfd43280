"""What a run's config says of its points: their cases, their settings and their baselines."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from mpesim.results.cells import cell_of

Values = Mapping[str, Any]


def covers(outer: str, key: str) -> bool:
    return key == outer or key.startswith(f"{outer}.")


@dataclass(frozen=True)
class Study:
    config: Values
    """As run.json has it. It is empty for rows whose run is not known."""

    @cached_property
    def cases(self) -> dict[str, Values]:
        """Each case's overrides, by its name."""
        return {
            case["name"]: {key: it for key, it in case.items() if key not in {"name", "baseline"}}
            for case in self.config.get("cases", [])
        }

    @cached_property
    def baselines(self) -> dict[str | None, Values]:
        """Of each case that has one; with no cases, that of every point is under None."""
        shared = self.config.get("baseline", {})
        cases = self.config.get("cases") or [{"name": None}]
        return {it["name"]: own for it in cases if (own := it.get("baseline", shared))}

    @property
    def baseline(self) -> Values:
        """The one baseline that the cases share, if they do."""
        first, *others = list(self.baselines.values()) or [{}]
        return first if all(it == first for it in others) else {}

    def varies(self, key: str) -> bool:
        swept = any(covers(it, key) or covers(key, it) for it in self.config.get("sweep", {}))
        return swept or len({cell_of(self.value(key, {"case": it})) for it in self.cases}) > 1

    def value(self, key: str, row: Mapping[str, str]) -> Any:  # noqa: ANN401
        """What a dotted key is at the point with these cells, or None if it is left unset."""
        own = {name: _parsed(cell) for name, cell in row.items() if covers(name, key)}
        for values in (own, self.cases.get(row.get("case", ""), {}), self.config):
            if outer := max((it for it in values if covers(it, key)), key=len, default=None):
                found = values[outer]
                for part in key.split(".")[outer.count(".") + 1 :]:
                    found = found.get(part) if isinstance(found, dict) else None
                return found
        return None

    def cells(self, key: str, rows: pd.DataFrame, default: str = "") -> "pd.Series[str]":
        """The column that a key would have. It is empty where the run is not known."""
        names = [name for name in rows.columns if name == "case" or covers(name, key)]
        settings = list(map(tuple, rows[names].to_numpy()))
        values = {it: self.value(key, dict(zip(names, it, strict=True))) for it in set(settings)}
        unset = default if self.config else ""
        cells = [unset if values[it] is None else cell_of(values[it]) for it in settings]
        return pd.Series(cells, index=rows.index, dtype=str)


def _parsed(cell: str) -> object:
    return json.loads(cell) if cell.startswith("{") else cell
