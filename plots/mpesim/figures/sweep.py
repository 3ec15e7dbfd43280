"""Every figure of a results folder."""

from collections.abc import Iterator
from pathlib import Path

from mpesim.errors import say
from mpesim.figures.chart import draw_figure
from mpesim.figures.chart_plan import plan_charts, y_columns
from mpesim.figures.links import STEM, draw_link_maps, plan_link_maps
from mpesim.figures.pareto import draw_pareto
from mpesim.figures.queues import draw_queues
from mpesim.figures.render import Drawing
from mpesim.figures.winners import draw_winners, plan_winners
from mpesim.results.folder import Results
from mpesim.results.settings import Settings


def drawings(folder: Path, results: Results, settings: Settings) -> Iterator[Drawing]:
    """Draws one at a time. Take them inside `styled`."""
    charts = plan_charts(results, settings)
    for y in y_columns(results, settings):
        if all(chart.y != y for chart in charts):
            say(f"no figure of {y}: every point failed or has no value for it")
    for chart in charts:
        yield Drawing(chart.stem, draw_figure(chart, settings.width), chart.csv())
    for chart in plan_winners(results, settings):
        yield Drawing(chart.stem, draw_winners(chart, settings.width), chart.csv())
    if settings.pareto:
        yield draw_pareto(results, settings)
    if queues := draw_queues(folder, results, settings):
        yield queues
    if maps := plan_link_maps(folder, results, settings):
        yield Drawing(STEM, draw_link_maps(maps, settings.width), maps.csv())
