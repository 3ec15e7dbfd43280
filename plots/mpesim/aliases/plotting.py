"""The released name of `mpesim.api.plotting`."""

from mpesim.api.plotting import Figures, plot

__all__ = ["Figures", "plot"]
