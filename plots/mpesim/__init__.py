"""Runs the mpesim simulator and draws its results; see `run`, `explain` and `plot`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mpesim.errors import BadInputError, MpesimError, MpesimWarning, PointFailedWarning

if TYPE_CHECKING:
    from mpesim.api.explaining import Explanation, explain
    from mpesim.api.plotting import Figures, plot
    from mpesim.api.running import run

__all__ = [
    "BadInputError",
    "Explanation",
    "Figures",
    "MpesimError",
    "MpesimWarning",
    "PointFailedWarning",
    "explain",
    "plot",
    "run",
]

__path__.append(str(Path(__file__).with_name("aliases")))

# Plugin hosts and cluster workers import the package too, and have no use for pandas.
_HOMES = {
    "Explanation": "explaining",
    "Figures": "plotting",
    "explain": "explaining",
    "plot": "plotting",
    "run": "running",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mpesim' has no attribute {name!r}")
        return getattr(import_module(f"mpesim.api.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
