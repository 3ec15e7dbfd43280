"""Makes report.html: a sweep's findings, figures, table and config in one file."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from mpesim.pages.findings import findings
from mpesim.pages.page import fill_page
from mpesim.results.folder import Results
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording

MAX_ROWS = 20_000
PLAIN = re.compile(r"[A-Za-z_][\w.]*|[1-9]\d*|0", re.ASCII)


def report_page(
    folder: Path, results: Results, settings: Settings, files: Mapping[str, bytes]
) -> bytes:
    """The SVG files among `files` are the figures."""
    run = json.loads((folder / "run.json").read_bytes())
    shown = results.table.head(min(MAX_ROWS, results.table.max_rows))[list(results.columns)]
    data = {
        "findings": findings(results, settings),
        "figures": {
            name.removesuffix(".svg"): base64.b64encode(content).decode()
            for name, content in files.items()
            if name.endswith(".svg")
        },
        "columns": [
            {"name": it.name, "label": it.label, "role": it.role} for it in results.columns.values()
        ],
        "rows": shown.to_numpy().tolist(),
        "points": results.outcomes.total(),
        "config": "\n".join(_yaml_lines(run["config"], "")),
        "version": run.get("mpesim_version", ""),
    }
    title = Wording.of(results, settings.labels).title or "Results"
    return fill_page("report", title, data).encode()


def _yaml_lines(section: Mapping[str, object], indent: str) -> Iterator[str]:
    for key, value in section.items():
        name = key if PLAIN.fullmatch(key) else json.dumps(key, ensure_ascii=False)
        if isinstance(value, dict) and value:
            yield f"{indent}{name}:"
            yield from _yaml_lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {json.dumps(value, ensure_ascii=False)}"
