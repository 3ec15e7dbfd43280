"""Python's values, and the cells of returned rows, as a config writes them."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mpesim.errors import BadInputError, MpesimWarning, warn

Values = Mapping[str, Any]
Table = Values | pd.Series | pd.DataFrame

LONG_AXIS = 1000
LARGEST_WHOLE = 2**64
SLOWEST_LIKELY_HZ = 10_000
TEXT_KEYS = ("name", "case")
RANGE_PARTS = (".from", ".to", ".step")


def entries(values: Table | None) -> dict[str, Any]:
    """A row of a frame is a map too. A cell that it lacks, as `pd.NA`, sets nothing."""
    pairs = () if values is None else values.items()
    return {str(plain(key)): it for key, it in pairs if not _is_missing(it)}


def yaml_of(key: str, value: object) -> str:
    return _dumped(_written(key, value))


def axis_of(key: str, values: object) -> str:
    # A long list would not fit on a command line.
    if not isinstance(values, range):
        values = _as_range(_written(f"sweep.{key}", values))
    if isinstance(values, range) and values and values.step > 0:
        values = {"from": values[0], "to": values[-1], "step": values.step}
        return yaml_of(key, values)
    return yaml_of(key, values) if isinstance(values, range) else _dumped(values)


def plain(value: object) -> object:
    """A numpy scalar as Python's own, and a whole float, as in a row of mixed types, as an int."""
    if getattr(value, "dtype", None) == np.float32:
        value = np.asarray(value).astype(str).astype(float)  # Its digits, not its binary error.
    if hasattr(value, "tolist"):
        value = value.tolist()
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < LARGEST_WHOLE
    return int(value) if is_whole else value  # type: ignore[call-overload]


def _written(key: str, value: object) -> object:
    """The value at a dotted key, in JSON's types."""
    value = value.to_dict("records") if isinstance(value, pd.DataFrame) else plain(value)
    if not key.startswith(("sweep.", "plot.where.")) or isinstance(value, Mapping):
        return _one_value(key, value)
    # Here the outer list holds alternatives, and a cell is one of them even if it spells a list.
    own = key.removeprefix("sweep.").removeprefix("plot.where.")
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        one = _one_value(own, value)
        return [one] if isinstance(one, list | dict) else one
    return [_written(own, it) for it in value if not _is_missing(it)]


def _one_value(key: str, value: object) -> object:
    if isinstance(value, str):
        value = _from_cell(key, value)
    if isinstance(value, Path):
        return str(value)
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, Mapping):
        return {
            name: _written(f"{key}.{name}".lstrip("."), it) for name, it in entries(value).items()
        }
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_written(key, it) for it in value]
    if type(value) in {int, float} and _is_a_clock(key):
        return _in_hertz(key, value)
    return None if _is_missing(value) else value


def _from_cell(key: str, text: str) -> object:
    """A row holds a list or a map as JSON text."""
    is_text = key.rpartition(".")[2] in TEXT_KEYS or key.startswith("plot.labels.")
    try:
        return json.loads(text) if text.startswith(("[", "{")) and not is_text else text
    except json.JSONDecodeError:
        return text


def _is_a_clock(key: str) -> bool:
    return key.lower().endswith(tuple(f".clock{part}" for part in ("", *RANGE_PARTS)))


def _in_hertz(key: str, number: Any) -> str:  # noqa: ANN401
    if 1 <= number < SLOWEST_LIKELY_HZ and not key.endswith(".step"):
        warn(
            f'{key}: {number} is taken as Hz; if you mean MHz, write "{number} MHz"', MpesimWarning
        )
    return f"{number} Hz"


def _is_missing(value: object) -> bool:
    return value is pd.NA or (isinstance(value, float | np.floating) and bool(np.isnan(value)))


def _as_range(values: object) -> object:
    """A long list of evenly rising integers as a range, and anything else as it is."""
    if not isinstance(values, list) or len(values) < LONG_AXIS:
        return values
    if any(type(it) is not int for it in values) or values[1] <= values[0]:
        return values
    step = values[1] - values[0]
    even = range(values[0], values[0] + step * len(values), step)
    return even if list(even) == values else values


def _dumped(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False)
    except TypeError as error:
        raise BadInputError(f"{error}; give numbers, text, lists and dicts") from None
