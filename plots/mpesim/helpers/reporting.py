"""How the helpers that draw report trouble."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mpesim.errors import BAD_INPUT, INTERRUPTED, IO_FAILURE, BadInputError, say

MISSING_GLYPHS = (
    "the font lacks some characters, which PNG and PDF show as boxes; "
    "give plot.style a .mplstyle file whose font.family has them"
)


def exit_status_of(job: Callable[[], object]) -> int:
    try:
        job()
    except BadInputError as error:
        say(str(error))
        return BAD_INPUT
    except OSError as error:
        say(f"cannot draw the figures: {error}")
        return IO_FAILURE
    except MemoryError:
        say("the drawing ran out of memory; choose fewer points with plot.where, or use --no-plots")
        return IO_FAILURE
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


@contextmanager
def complaining_once() -> Iterator[None]:
    """Says each of matplotlib's complaints once, and not for every glyph and every label."""
    logging.getLogger("matplotlib.font_manager").addFilter(_as_warning)
    with warnings.catch_warnings(record=True) as caught:
        yield
    complaints = [str(warning.message) for warning in caught]
    for text in dict.fromkeys(MISSING_GLYPHS if "Glyph" in c else c for c in complaints):
        say(f"warning: {text}")


def _as_warning(record: logging.LogRecord) -> bool:
    warnings.warn(record.getMessage(), stacklevel=1)
    return False
