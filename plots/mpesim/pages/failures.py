"""Why points failed or are in doubt, as the command recorded it in points.jsonl."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from textwrap import dedent

from mpesim.results.folder import FINISHED, Results
from mpesim.text import counted

MAX_POINTS = 20_000
MAX_REASONS = 500
MAX_DOUBTS = 3
FAILURE, WARNING = 3, 5
"""Their places in a point's record."""
WITH_NEITHER = b',"",true]]\n'


@dataclass(frozen=True)
class Failure:
    reason: str
    points: list[str] = field(default_factory=list)
    """Each names a point, or its baseline, and how it ended."""


def failures(folder: Path, results: Results) -> tuple[list[Failure], str]:
    """The points that share each reason, and a note of any that are left out."""
    found: dict[str, Failure] = {}
    for text in islice(_recorded(folder, FAILURE), MAX_POINTS):
        point, _, reason = text.partition(":\n")
        if reason not in found and len(found) == MAX_REASONS:
            break
        found.setdefault(reason, Failure(dedent(reason))).points.append(
            point[:1].upper() + point[1:]
        )
    points = [it for failure in found.values() for it in failure.points]
    failed = sum(count for outcome, count in results.outcomes.items() if outcome not in FINISHED)
    lacking = failed - sum(it.startswith("Point") for it in points)
    note = (
        f"This page lacks the reason for {counted(lacking, 'failed point')}; "
        "`mpesim explain` with --point N gives it."
    )
    return list(found.values()), note * (lacking > 0)


def doubts(folder: Path) -> list[str]:
    """The command's warnings of single points, as of a window that is too short to judge."""
    warnings = _recorded(folder, WARNING)
    first = [f"Take care with {it}." for it in islice(warnings, MAX_DOUBTS)]
    more = sum(1 for _ in warnings)
    return first + [f"There is such a warning for {counted(more, 'more point')}."] * bool(more)


def _recorded(folder: Path, place: int) -> Iterator[str]:
    """The file is not needed for anything else here, so it may be missing or damaged."""
    path = folder / "points.jsonl"
    if not path.exists():
        return
    with path.open("rb") as lines:
        for line in lines:
            try:
                text = "" if line.endswith(WITH_NEITHER) else json.loads(line)[1][place]
            except (ValueError, LookupError, TypeError):
                continue
            if text:
                yield str(text)
