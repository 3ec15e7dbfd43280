"""Joins the files of web/ and some data into one page that needs nothing else."""

import html
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template


def fill_page(name: str, title: str, data: object, parts: Sequence[str] = ()) -> str:
    """The page's script gets `data`, and must show all text in it as text.

    `parts` name the scripts that it uses, besides page.js.
    """
    return Template(_read("page.html")).substitute(
        title=html.escape(title),
        style=_read("page.css") + _read(f"{name}.css"),
        body=_read(f"{name}.html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(_read(f"{it}.js") for it in ("page", *parts, name)),
    )


def _read(name: str) -> str:
    return (files("mpesim.pages") / "web" / name).read_text(encoding="utf-8")
