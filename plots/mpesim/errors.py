"""What can go wrong, and how it is told."""

import sys

# The command's exit statuses.
IO_FAILURE = 1
BAD_INPUT = 2
POINT_FAILED = 3
INTERRUPTED = 130


class MpesimError(Exception):
    """A failure, with the command's message."""


class BadInputError(MpesimError, ValueError):
    """A refusal, in one line that names the key or file, the cause and the remedy."""


class PointFailedWarning(UserWarning):
    """Some points ended in a deadlock, a limit or a crash. Their `outcome` says which."""


def say(message: str) -> None:
    sys.stderr.write(f"mpesim: {' '.join(message.splitlines())}\n")
