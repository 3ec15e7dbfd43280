"""The released name of `mpesim.api.explaining`."""

from mpesim.api.explaining import Explanation, explain

__all__ = ["Explanation", "explain"]
