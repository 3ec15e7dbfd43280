"""Joins the files of web/ and some data into one page that needs nothing else."""

import html
import io
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template


def fill_page(name: str, title: str, data: object, parts: Sequence[str] = ()) -> bytes:
    """The page's script gets `data`, and must show all text in it as text.

    A function in `data` stands for what it returns, so that large parts need not exist together.
    `parts` name the scripts that the page uses, besides page.js.
    """
    texts = {
        "title": html.escape(title),
        "style": _read("page.css") + _read(f"{name}.css"),
        "body": _read(f"{name}.html"),
        "script": "\n".join(_read(f"{it}.js") for it in ("page", *parts, name)),
    }
    start, end = (
        Template(it).substitute(texts).encode() for it in _read("page.html").split("$data")
    )
    page = io.BytesIO()
    page.write(start)
    encoder = json.JSONEncoder(separators=(",", ":"), default=lambda make: make())
    for piece in encoder.iterencode(data):
        page.write(piece.replace("<", "\\u003c").encode())
    page.write(end)
    return page.getvalue()


def _read(name: str) -> str:
    return (files("mpesim.pages") / "web" / name).read_text(encoding="utf-8")
