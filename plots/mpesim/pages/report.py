"""Makes report.html: what ran, what won, and the figures, tables and config, in one file.

web/report.js declares the type of the data that the page gets.
"""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from mpesim.figures.chart import ONE_PANEL_INCHES
from mpesim.figures.render import Drawing, image_of, lay_out
from mpesim.pages.config_text import config_text
from mpesim.pages.failures import doubts, failures
from mpesim.pages.findings import comparisons, findings
from mpesim.pages.page import fill_page
from mpesim.pages.setup import case_table, glossary, setup
from mpesim.results.folder import KEYS, SUMMARY_SUFFIXES, Results, summary_table
from mpesim.results.settings import Settings
from mpesim.results.tables import Table
from mpesim.results.wording import Wording

MAX_ROWS = 20_000
PHONE_INCHES = 3.8

Entry = Mapping[str, object]


def figure_entry(drawing: Drawing, svg: bytes | None) -> Entry:
    """Of a drawing that has been laid out, and perhaps saved as SVG. Call it inside `styled`."""
    inches, narrow = drawing.figure.get_figwidth(), None
    if drawing.at_width and inches > ONE_PANEL_INCHES:
        figure = drawing.at_width(PHONE_INCHES)
        lay_out(figure)
        narrow = _address(image_of(figure, "svg"))
    return {
        "name": drawing.stem,
        "description": drawing.description,
        "inches": inches,
        "image": _address(svg or image_of(drawing.figure, "svg")),
        "narrowImage": narrow,
        "csv": drawing.csv,
    }


def report_page(
    folder: Path, results: Results, settings: Settings, figures: Sequence[Entry]
) -> bytes:
    run = json.loads((folder / "run.json").read_bytes())
    wording = Wording.of(results, settings.labels)
    failed, note = failures(folder, results)
    means = summary_table(folder, results.columns)
    tables = [means, results.table] if means.path.name in results.files else [results.table]
    data = {
        "setup": setup(results, wording),
        "cases": list(map(asdict, case_table(results, wording))),
        "glossary": list(glossary(results).items()),
        "findings": [*findings(results, settings), *doubts(folder), *run.get("caveats", [])],
        "comparisons": list(map(asdict, comparisons(results, settings))),
        "failures": list(map(asdict, failed)),
        "failuresNote": note,
        "figures": figures,
        "tables": [partial(_table_entry, it, results, wording) for it in tables],
        "config": config_text(results.study),
        "version": run.get("mpesim_version", ""),
    }
    return fill_page("report", wording.title or "Results", data, ["files", "table"])


def _table_entry(table: Table, results: Results, wording: Wording) -> Entry:
    most = min(MAX_ROWS, table.max_rows)
    rows = table.head(most + 1)
    return {
        "file": table.path.name,
        "isOfMeans": table is not results.table,
        # How long a measurement of traffic ran is no result to lead with.
        "lastColumns": []
        if results.is_timed
        else ["cycles", "cycles_mean", "time_ns", "time_ns_mean"],
        "isWhole": len(rows) <= most,
        "columns": [_column_entry(name, results, wording) for name in rows.columns],
        "rows": rows.head(most).to_numpy().tolist(),
    }


def _column_entry(name: str, results: Results, wording: Wording) -> Entry:
    """A column of means is described by the result that it averages."""
    if name == "seeds":
        return {"name": name, "label": "Seeds", "unit": "", "role": "outcome", "guarded": []}
    suffix = "" if name in results.columns else next(filter(name.endswith, SUMMARY_SUFFIXES))
    column = results.columns[name.removesuffix(suffix)]
    role = "key" if column.role in KEYS else column.role
    return {
        "name": name,
        "label": wording.label(column.name),
        "unit": "" if column.name in wording.labels else column.unit,
        "role": suffix.removeprefix("_") or role,
        "guarded": sorted(column.guarded),
    }


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
