"""The released name of `mpesim.api.running`."""

from mpesim.api.running import run

__all__ = ["run"]
