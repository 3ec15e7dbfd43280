"""The house style, and the user's styles, read so that they cannot run code."""

import ast
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.style

from mpesim.errors import BadInputError

Style = str | dict[str, Any]

# Okabe and Ito's colour-blind safe palette, with a wine red for its yellow, which fades on paper.
PALETTE = ["#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9", "#882255"]

HOUSE: Style = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.titlesize": "large",
    "font.size": 8,
    "grid.color": "0.9",
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.5,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "legend.handletextpad": 0.6,
    "lines.linewidth": 1.1,
    "lines.markeredgewidth": 0.8,
    "lines.markersize": 4,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
}

# No style may undo these: the layout holds, text stays text and files are reproducible.
GUARANTEES: Style = {
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "pdf.fonttype": 42,
    "pdf.use14corefonts": False,
    "svg.hashsalt": "mpesim",
    "text.parse_math": False,
    "text.usetex": False,
}

BEFORE_COMMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^#])*""")


def styled(styles: Sequence[Style]) -> AbstractContextManager[None]:
    """The context in which to draw and save figures. It ignores any matplotlibrc."""
    return matplotlib.style.context(["default", HOUSE, *styles, GUARANTEES])


def load_styles(names: Sequence[str]) -> list[Style]:
    return [_load_style(name) for name in names]


def _load_style(name: str) -> Style:
    built_in = ["default", *matplotlib.style.available]
    if name in built_in:
        return name
    path = Path(name)
    if not path.is_absolute() or path.suffix != ".mplstyle":
        raise BadInputError(
            f"plot.style: {name!r} is neither a built-in style nor a local file; "
            f"give the path of a .mplstyle file, or one of {', '.join(built_in)}"
        )
    if not path.is_file():
        raise BadInputError(f"plot.style: there is no file {name}; correct the path")
    return _read_style_file(path)


def _read_style_file(path: Path) -> Style:
    # matplotlib's own reader evaluates a prop_cycle before we could look at it.
    style = {}
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, start=1):
        setting = BEFORE_COMMENT.findall(line)[0]
        if not setting.strip():
            continue
        key, _, value = (part.strip() for part in setting.partition(":"))
        try:
            style[key] = _checked_value(key, value.strip('"'))
        except (ValueError, TypeError, SyntaxError) as error:
            raise BadInputError(
                f"plot.style: {path}, line {number}: {error}; correct or remove that line"
            ) from error
    return style


def _checked_value(key: str, text: str) -> object:
    validators: dict[Any, Any] = mpl.rcParams.validate
    if key not in validators:
        raise ValueError(f"{key!r} is not a matplotlib setting")
    if key == "axes.prop_cycle" and not _is_plain_cycler(ast.parse(text, mode="eval").body):
        raise ValueError("axes.prop_cycle may hold only cycler() calls on literals")
    value = validators[key](text)
    if key == "text.usetex" and value:
        raise ValueError("text.usetex would run TeX, and a config never runs code")
    return value


def _is_plain_cycler(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Mult(), right):
            return _is_plain_cycler(left) and _is_plain_cycler(right)
        case ast.Call(ast.Name("cycler"), arguments, keywords):
            return all(map(_is_literal, [*arguments, *(keyword.value for keyword in keywords)]))
        case _:
            return False


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_literal, node.elts))
    return isinstance(node, ast.Constant)
