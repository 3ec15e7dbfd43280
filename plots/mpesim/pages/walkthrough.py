"""Makes walkthrough.html, the page that steps through one point's cycles."""

from mpesim.pages.page import fill_page


def walkthrough_page(title: str, view: object) -> bytes:
    """`view` is from sim/results/trace/views.cpp."""
    return fill_page("walkthrough", title or "A walk through one point", view)
