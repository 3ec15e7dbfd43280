"""Numbers and users' text, as figures and pages show them."""

import textwrap
import unicodedata
from collections.abc import Sequence

MULTIPLES = {
    "bytes": ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB")),
    "Hz": ((10**9, "GHz"), (10**6, "MHz"), (10**3, "kHz")),
}
SYMBOLS = {"bytes": "B"}
USUAL_DIGITS = 4
MOST_DIGITS = 17
MAX_LISTED = 8


def quantity(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:.12g} {SYMBOLS.get(unit, unit)}"


def tick(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:,.12g}".replace(",", "\N{THIN SPACE}")


def distinct_numbers(*values: float) -> list[str]:
    """Each in four digits, or in as many more as it takes for different values to look so."""
    for digits in range(USUAL_DIGITS, MOST_DIGITS + 1):
        shown = [_rounded(float(value), digits) for value in values]
        if len(set(shown)) == len(set(values)):
            break
    return shown


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def every(count: int, noun: str) -> str:
    return {1: f"the one {noun}", 2: f"both {noun}s"}.get(count, f"all {counted(count, noun)}")


def listed(items: Sequence[str], most: int = MAX_LISTED) -> str:
    """As in "a, b and c". Semicolons part items that have commas of their own."""
    shown = [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else items
    if len(shown) <= 1:
        return "".join(shown)
    comma, last = ("; ", "; and ") if any(", " in it for it in shown) else (", ", " and ")
    return comma.join(shown[:-1]) + last + shown[-1]


def in_sentence(label: str) -> str:
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def shorten(text: str, length: int) -> str:
    """One line of at most `length` characters, with none that an SVG file cannot hold."""
    line = "".join(" " if unicodedata.category(c) in {"Cc", "Cs", "Cn"} else c for c in text)
    if len(line) <= length:
        return line
    tail = length // 3
    return f"{line[: length - tail - 1]}…{line[-tail:]}"


def wrap(text: str, width: int, max_lines: int = 4) -> str:
    lines = (shorten(line, width * max_lines) for line in text.split("\n"))
    return "\n".join(textwrap.fill(line, width) for line in lines)


def _rounded(value: float, digits: int) -> str:
    whole_digits = len(f"{abs(value):.0f}")
    return f"{value:,.{max(digits, whole_digits)}g}"


def _in_multiples(value: float, unit: str) -> str | None:
    for size, symbol in MULTIPLES.get(unit, ()):
        # 1536 bytes reads better than 1.5 KiB, but 1.2 GHz better than 1200 MHz.
        precision = size if unit == "bytes" else size // 1000
        if value >= size and value % precision == 0:
            return f"{value / size:.12g} {symbol}"
    return None
