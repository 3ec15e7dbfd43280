"""Numbers and users' text, as figures and pages show them."""

import textwrap
import unicodedata

MULTIPLES = {
    "bytes": ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB")),
    "Hz": ((10**9, "GHz"), (10**6, "MHz"), (10**3, "kHz")),
}
SYMBOLS = {"bytes": "B"}


def quantity(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:.12g} {SYMBOLS.get(unit, unit)}"


def tick(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:,.12g}".replace(",", "\N{THIN SPACE}")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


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


def _in_multiples(value: float, unit: str) -> str | None:
    for size, symbol in MULTIPLES.get(unit, ()):
        # 1536 bytes reads better than 1.5 KiB, but 1.2 GHz better than 1200 MHz.
        precision = size if unit == "bytes" else size // 1000
        if value >= size and value % precision == 0:
            return f"{value / size:.12g} {symbol}"
    return None
