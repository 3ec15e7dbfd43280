"""`mpesim.explain`."""

import contextlib
import json
import warnings
from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mpesim.api.calling import AnyPath, Config, Request, call
from mpesim.api.notebook import image_tag, make_showable
from mpesim.api.values import Table, Values
from mpesim.errors import MpesimError, MpesimWarning, PointFailedWarning
from mpesim.figures.render import lay_out
from mpesim.figures.styles import styled
from mpesim.figures.timeline import draw_timeline
from mpesim.helpers.reporting import complaining_once
from mpesim.results.timeline import read_timeline
from mpesim.text import shorten

HEADLINES = ("outcome", "detail", "cycles", "time_ns", "speedup", "algorithm", "status_register")
SHOWN_NODES = 16
SHOWN_CHARACTERS = 200


class Explanation(dict[str, Any]):
    """One point in full: the object that `mpesim explain --format json` prints."""

    def __init__(self, point: Values, request: Request, timeout: float | None) -> None:
        super().__init__(point)
        self._request = request
        self._timeout = timeout

    @property
    def nodes(self) -> pd.DataFrame:
        """A row for each node."""
        nodes = pd.json_normalize(self.get("nodes", [])).convert_dtypes()
        return nodes.set_index("node") if "node" in nodes else nodes

    def timeline(self, first: int | None = None, last: int | None = None) -> Figure:
        """What each port does between two cycles, under the baseline's run if there is one.

        Recording every event is costly, so it is done only now, by simulating the point again.
        """
        options = {"point": self["point"], "timeout": self._timeout, "from": first, "to": last}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", PointFailedWarning)
            warnings.simplefilter("ignore", MpesimWarning)
            again = json.loads(call("explain", self._request, format="json", scene=True, **options))
        if "scene" not in again:
            raise MpesimError("the point was cut short, so it has no timeline")
        if any(again.get(name) != self.get(name) for name in ("keys", "cycles", "nodes")):
            raise MpesimError("the config has changed since; explain the point again")
        with complaining_once(), styled([]):
            figure = draw_timeline(read_timeline(again["scene"]))
            lay_out(figure)
        return make_showable(figure, [])

    def _repr_html_(self) -> str:
        facts = self.get("keys", {}) | {name: self[name] for name in HEADLINES if name in self}
        if order := self.get("order"):
            facts["order"] = shorten(
                " \N{RIGHTWARDS ARROW} ".join(map(str, order)), SHOWN_CHARACTERS
            )
        parts = [pd.Series(facts, dtype=object).to_frame().to_html(header=False)]
        with contextlib.suppress(MpesimError):  # The RTL and crashed points have none.
            parts.append(image_tag(self.timeline()))
        if "nodes" in self:
            parts.append(self.nodes.to_html(max_rows=SHOWN_NODES).replace("&lt;NA&gt;", ""))
        return "\n".join(parts)


def explain(  # noqa: PLR0913
    config: Config = None,
    *,
    set: Table | None = None,  # noqa: A002
    sweep: Table | None = None,
    plugins: AnyPath | Iterable[AnyPath] = (),
    point: int = 1,
    out: AnyPath | None = None,
    timeout: float | None = None,
) -> Explanation:
    """Simulates one point, and returns it in full.

    A point that fails has a `detail` that says why, and brings a `PointFailedWarning`.

    Args:
        config: A YAML file, a shipped config's name, a results folder, or a dict.
        set: One value for each dotted key. It beats the config's `sweep` and `cases`.
        sweep: The values of each dotted key, such as a list or a range.
        plugins: Python files whose functions are broadcast algorithms.
        point: Which point of a sweep, from 1. It is the index of `run`'s row, plus 1.
        out: A folder to write the traces, the timeline and the walkthrough into.
        timeout: Seconds after which the point ends as `limit`.

    Raises:
        BadInputError: The input was refused, and nothing ran.
        MpesimError: A file or a process failed.

    """
    request = Request.of(config, set, sweep, plugins)
    printed = call("explain", request, format="json", point=point, out=out, timeout=timeout)
    return Explanation(json.loads(printed), request, timeout)
