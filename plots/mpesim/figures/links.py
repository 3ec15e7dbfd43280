"""The heat map of links: which points it shows, and its frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from mpesim.errors import BadInputError
from mpesim.figures.chart import ONE_PANEL_INCHES, PAGE_INCHES
from mpesim.figures.link_map import draw_links
from mpesim.figures.render import PaperFigure
from mpesim.results.cells import numbers
from mpesim.results.folder import FINISHED, Results
from mpesim.results.saturation import RATE, SCALE
from mpesim.results.selection import apply_where, combinations, groups, spread
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording
from mpesim.text import listed, wrap

STEM = "link_use"
MAX_MAPS = 9
MAP_INCHES = 2.0
SCALE_INCHES = 0.7
CHARACTERS_AN_INCH = 15
LINE_INCHES = 0.16
CELL = ["point", "column", "row"]
FIELDS = {"point": "int64", "link": "str", "use": "float64"} | dict.fromkeys(
    ("from", "to", "column", "row"), "float64"
)


@dataclass(frozen=True)
class LinkMaps:
    title: str
    names: Sequence[str]
    notes: Sequence[str]
    data: pd.DataFrame

    def description(self) -> str:
        peaks = self.data.groupby("point")["use"].max()
        uses = [
            f"{peak:.3g}" + f" ({'; '.join(name.splitlines())})" * bool(name)
            for name, peak in zip(self.names, peaks, strict=True)
        ]
        busiest = listed(uses, MAX_MAPS)
        return f"Heat map of the links. The busiest carries, in words a cycle, {busiest}."

    def csv(self) -> str:
        return self.data.to_csv(index=False, lineterminator="\r\n", float_format="%.15g")


def plan_link_maps(folder: Path, results: Results, settings: Settings) -> LinkMaps | None:
    if "accepted_rate" not in results.columns or "links.csv" not in results.files:
        return None
    points = apply_where(results.points, settings.where)
    # A case may have no traffic, and a baseline's traffic is not recorded.
    points = points[points["outcome"].isin(FINISHED) & (points["accepted_rate"] != "")]
    if points.empty:
        return None
    keys = results.names("key")
    shown, notes = _choose(points, [key for key in keys if key not in {RATE, SCALE, "seed"}])
    data = _read_links(folder / "links.csv", shown.index + 1)
    if results.thinning:
        notes.insert(0, f"Chosen among {len(points):,} of the {results.outcomes.total():,} points.")
    if (data["link"] == "bus").any():
        notes.append("The bar is the bus, as the mean of its lanes.")
    wording = Wording.of(results, {RATE: "Load", SCALE: "Scale", **settings.labels})
    return LinkMaps(
        title=wording.title,
        names=wording.settings(keys, shown[keys].to_numpy().tolist()),
        notes=[*_legend(data), *notes],
        data=data,
    )


def _legend(links: pd.DataFrame) -> list[str]:
    names = set(links["link"])
    nodes = links[links["link"] == "transmit"]
    shares_routers = nodes.duplicated(CELL).any()
    notes = [
        "A box is a router's nodes, side by side. Each sends in its upper half and receives in "
        "its lower."
        if shares_routers
        else "A square is a node: its upper half sends and its lower half receives."
    ]
    has_planes = any(name.startswith("plus_") for name in names)
    if has_planes or names & {"link", "up"}:
        notes.append("Each other mark is a link out of a router, to the next or along a grey line.")
    homes = set(nodes[CELL].itertuples(index=False))
    if set(links.loc[links["link"] == "link", CELL].itertuples(index=False)) - homes:
        notes.append("An empty square is a router without nodes.")
    if has_planes:
        notes.append("Slanted wedges lead between the planes, upwards to a higher coordinate.")
    return notes


def _choose(points: pd.DataFrame, keys: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """One point for each combination of the keys, and notes that say which."""
    notes = []
    curves = len(combinations(points, keys))
    some = spread(points, keys, MAX_MAPS) if curves > MAX_MAPS else points
    shown = points.loc[sorted(map(_most_telling, groups(some, keys).values()))]
    if any(key in points and len(set(points[key])) > 1 for key in (RATE, SCALE)):
        notes.append("Each map is at the highest load short of saturation, or else the lowest.")
    if "seed" in points and len(set(points["seed"])) > 1:
        notes.append("Each map is of one seed.")
    if curves > MAX_MAPS:
        notes.append(f"Only {MAX_MAPS} of the {curves} maps are drawn.")
    return shown, notes


def _most_telling(curve: pd.DataFrame) -> int:
    swept = [key for key in (RATE, SCALE) if key in curve and len(set(curve[key])) > 1]
    if not swept:
        return int(curve.index[0])
    loads = numbers(curve[swept[0]])
    carried = loads[curve["outcome"] == "ok"]
    best = loads.nsmallest(1) if carried.empty else carried.nlargest(1)
    return int(best.index[0])


def _read_links(path: Path, points: "pd.Index[int]") -> pd.DataFrame:
    """A long sweep's file is large, so it is read in parts."""
    try:
        with pd.read_csv(path, usecols=list(FIELDS), dtype=FIELDS, chunksize=50_000) as parts:
            links = pd.concat(part[part["point"].isin(points)] for part in parts)
    except ValueError as error:
        raise BadInputError(f"{path} is damaged ({error}); run the config again") from error
    if links["point"].nunique() != len(points):
        raise BadInputError(f"{path} lacks some points; run the config again")
    return links


def draw_link_maps(maps: LinkMaps, width: float | None) -> Figure:
    count = len(maps.names)
    width = width or (PAGE_INCHES if count > 1 else ONE_PANEL_INCHES)
    columns = max(1, min(math.ceil(count**0.5), int((width - SCALE_INCHES) / MAP_INCHES)))
    rows = math.ceil(count / columns)
    side = (width - SCALE_INCHES) / columns
    names = [wrap(name, int(side * CHARACTERS_AN_INCH)) for name in maps.names]
    title = wrap(maps.title, int(0.8 * width * CHARACTERS_AN_INCH))
    notes = wrap("\n".join(maps.notes), int(width * CHARACTERS_AN_INCH))
    lines = rows * max(len(name.splitlines()) for name in names) + notes.count("\n") + 3

    figure = PaperFigure(figsize=(width, rows * side + lines * LINE_INCHES), layout="constrained")
    colours = ScalarMappable(Normalize(0, maps.data["use"].max() or 1), "magma_r")
    for place, (_, links) in enumerate(maps.data.groupby("point")):
        axes = figure.add_subplot(rows, columns, place + 1, title=names[place])
        draw_links(axes, links, colours)
    figure.colorbar(colours, ax=figure.axes, label="Link use (words a cycle)", shrink=0.6)
    figure.suptitle(title)
    figure.supxlabel(notes, fontsize="small", fontstyle="italic")
    return figure
