"""The released name of `mpesim.api.calling`. A pickled `Explanation` names it."""

from mpesim.api.calling import Request

__all__ = ["Request"]
