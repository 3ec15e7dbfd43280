"""A chart in words, for a reader who cannot see it."""

from collections.abc import Sequence

from mpesim.figures.chart_plan import Chart
from mpesim.results.cells import numbers
from mpesim.results.selection import combinations
from mpesim.text import distinct_numbers, in_sentence, listed


def describe_chart(chart: Chart) -> str:
    layout, wording = chart.layout, chart.wording
    kind, mark = ("Bar chart", "a bar") if layout.bars else ("Line chart", "a line")
    against = f" against {in_sentence(wording.axis_label(layout.x))}" if layout.x else ""
    parts = [
        f"{part} for each value of {_keys(chart, keys)}"
        for part, keys in ((mark, layout.series), ("a panel", layout.panels))
        if keys
    ]
    summary = f"{kind} of {in_sentence(wording.axis_label(chart.y))}{against}"
    sentences = [
        f"{summary}, with {listed(parts)}." if parts else f"{summary}.",
        f"{chart.subtitle}." if chart.subtitle else "",
        _extremes(chart),
        *chart.notes,
    ]
    return " ".join(filter(None, sentences))


def _keys(chart: Chart, keys: Sequence[str]) -> str:
    labels = listed([in_sentence(chart.wording.label(key)) for key in keys])
    return f"{labels} ({'; '.join(chart.wording.values(keys, combinations(chart.data, keys)))})"


def _extremes(chart: Chart) -> str:
    values = numbers(chart.data[chart.fields.y])
    least, most = distinct_numbers(values.min(), values.max())
    if least == most:
        return f"The value is {most}."
    low, high = (
        chart.wording.place(chart.layout.keys, chart.data.iloc[it])
        for it in (int(values.argmin()), int(values.argmax()))
    )
    return f"The lowest value is {least} ({low}), and the highest {most} ({high})."
