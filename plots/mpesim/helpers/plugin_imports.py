"""Tells apart the versions of what plugins import, so that no sweep mixes their results."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import PathFinder
from pathlib import Path

INSTALL_FOLDERS = {"site-packages", "dist-packages"}


def mark_of_imports(plugins: Sequence[str], loaded: Iterable[str]) -> str:
    """Empty for the standard library. Installed packages count by version, and others by text.

    `loaded` names the modules that loading them brought in. Those that a function imports later
    are found by reading the sources.
    """
    waiting = [*loaded, *(name for plugin in plugins for name in _imported_by(Path(plugin)))]
    marks: dict[str, str] = {}
    while waiting:
        name = waiting.pop().partition(".")[0]
        if name in marks or name in sys.stdlib_module_names:
            continue
        place = _place_of(name)
        if place is None:
            continue
        if INSTALL_FOLDERS & set(place.parts):
            marks[name] = _version_of(name, place)
            continue
        sources = sorted(place.rglob("*.py")) if place.is_dir() else [place]
        marks[name] = _digest(b"\0".join(source.read_bytes() for source in sources))
        waiting += [name for source in sources for name in _imported_by(source)]
    return _digest(repr(sorted(marks.items())).encode()) if marks else ""


def _imported_by(source: Path) -> Iterator[str]:
    try:
        tree = ast.parse(source.read_bytes())
    except (SyntaxError, ValueError):
        return  # It is compiled, or else it will fail when it is imported.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            yield node.module


def _place_of(name: str) -> Path | None:
    """A package's folder, or a module's file."""
    spec = getattr(sys.modules.get(name), "__spec__", None) or PathFinder.find_spec(name)
    places = [*(spec.submodule_search_locations or []), spec.origin] if spec else []
    return next((Path(it) for it in places if it and Path(it).exists()), None)


def _version_of(name: str, place: Path) -> str:
    """By the folder that pip leaves beside it, such as numpy-2.1.0.dist-info."""
    records = (it.name for it in place.parent.glob(f"{name}-*-info"))
    return min(records, default=str(getattr(sys.modules.get(name), "__version__", "")))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
