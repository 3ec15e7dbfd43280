"""A panel for each of the first few points that a table of details covers."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from mpesim.errors import BadInputError
from mpesim.figures.chart import ONE_PANEL_INCHES, PAGE_INCHES
from mpesim.results.folder import Results
from mpesim.results.selection import apply_where
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording
from mpesim.text import wrap

MAX_POINTS = 4


@dataclass(frozen=True)
class Panels:
    heading: str
    titles: list[str]
    tables: list[pd.DataFrame]
    width: float


def plan_panels(
    path: Path, fields: Mapping[str, type], results: Results, settings: Settings
) -> Panels | None:
    if path.name not in results.files:
        return None
    try:
        details = pd.read_csv(path, usecols=["point", *fields], dtype={"point": float, **fields})
    except ValueError as error:
        raise BadInputError(f"{path} is damaged ({error}); run the config again") from error
    rows = apply_where(results.points, settings.where)
    shown = rows[(rows.index + 1).isin(details["point"])].head(MAX_POINTS)
    if shown.empty:
        return None
    keys = results.names("key")
    wording = Wording.of(results, settings.labels)
    heading = wording.title
    if results.thinning:
        heading += f"\nOnly {len(shown)} of the {results.outcomes.total():,} points"
    elif len(shown) < len(rows):
        heading += f"\nThe first {len(shown)} of {len(rows)} points"

    width = settings.width or (PAGE_INCHES if len(shown) > 1 else ONE_PANEL_INCHES)
    titles = wording.settings(keys, shown[keys].to_numpy().tolist())
    return Panels(
        wrap(heading.strip(), 70),
        [wrap(title, int(14 * width / len(shown))) for title in titles],
        [details[details["point"] == index + 1] for index in shown.index],
        width,
    )
