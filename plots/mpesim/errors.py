"""What can go wrong, and how it is told."""

import sys
import warnings
from inspect import currentframe
from itertools import takewhile
from traceback import walk_stack

# The command's exit statuses.
IO_FAILURE = 1
BAD_INPUT = 2
POINT_FAILED = 3
INTERRUPTED = 130


class MpesimError(Exception):
    """A failure, with the command's message."""


class BadInputError(MpesimError, ValueError):
    """A refusal, in one line that names the key or file, the cause and the remedy."""


class MpesimWarning(UserWarning):
    """The results stand, but may not be what was meant, as when no point uses a setting."""


class PointFailedWarning(UserWarning):
    """Some points ended in a deadlock, a limit or a crash. Their `outcome` says which."""


def warn(message: str, category: type[Warning]) -> None:
    """Points at the line that called the package, however deep in it the cause lies."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    ours = list(takewhile(lambda module: module.startswith("mpesim."), callers))
    warnings.warn(message, category, stacklevel=len(ours) + 1)


def say(message: str) -> None:
    sys.stderr.write(f"mpesim: {' '.join(message.splitlines())}\n")
