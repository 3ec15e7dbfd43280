"""Calls the program with Python's values, and turns its failures into exceptions."""

import contextlib
import errno
import json
import os
import signal
import subprocess
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mpesim.errors import (
    BAD_INPUT,
    INTERRUPTED,
    POINT_FAILED,
    BadInputError,
    MpesimError,
    PointFailedWarning,
)
from mpesim.program import environment, executable

AnyPath = str | os.PathLike[str]
Values = Mapping[str, Any]
Config = AnyPath | Values | None

TIDYING_SECONDS = 5
LONG_AXIS = 1000
CHATTER = ("Wrote ", "This is ")


@dataclass(frozen=True)
class Request:
    """Words of the command line, and standard input."""

    words: Sequence[str] = field(default_factory=list)
    text: str = ""

    @classmethod
    def of(
        cls,
        config: Config,
        values: Values | None = None,
        sweep: Values | None = None,
        plugins: AnyPath | Iterable[AnyPath] = (),
    ) -> "Request":
        files = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        words = [
            *(f"--set={key}={_yaml(value)}" for key, value in (values or {}).items()),
            *(f"--sweep={key}={_axis(value)}" for key, value in (sweep or {}).items()),
            *(f"--plugin={os.fspath(file)}" for file in files),
        ]
        if isinstance(config, Mapping):
            return cls([*words, "-"], _yaml(config))
        return cls(words if config is None else [*words, "--", os.fspath(config)])


def call(command: str, request: Request, *, inherited: Sequence[int] = (), **options: Any) -> bytes:  # noqa: ANN401
    """What the command prints. An option that is None or False is left out."""
    flags = [
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in options.items()
        if value is not None and value is not False
    ]
    with _start([command, *flags, *request.words], inherited) as process:
        try:
            printed, said = process.communicate(request.text.encode())
        except BaseException:
            _stop(process)
            raise
    _report(process.returncode, said.decode(errors="replace"))
    return printed


def _start(words: Sequence[str], inherited: Sequence[int]) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(  # noqa: S603
            [executable(), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment(),
            pass_fds=inherited,
        )
    except OSError as error:
        if error.errno != errno.E2BIG:
            raise
        key = max(words, key=len).partition("=")[2].partition("=")[0]
        raise BadInputError(
            f"{key}: too long for a command line; sweep a range, as {{from, to, step}}, or put "
            "the values in the config itself, which may be a dict"
        ) from None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """A notebook may interrupt only its kernel. The run must end too, and keep its points."""
    process.send_signal(signal.SIGINT)
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=TIDYING_SECONDS)
    finally:
        process.kill()
        process.wait()


def _report(status: int, said: str) -> None:
    lines = [line for line in said.splitlines() if line and not line.startswith(CHATTER)]
    message = "\n".join(line.removeprefix("mpesim: ") for line in lines)
    if status == 0:
        sys.stderr.writelines(f"{line}\n" for line in lines)
    elif status == POINT_FAILED:
        warnings.warn(message or "the point failed", PointFailedWarning, stacklevel=4)
    elif status == BAD_INPUT:
        raise BadInputError(message)
    elif status == INTERRUPTED:
        raise KeyboardInterrupt
    else:
        raise MpesimError(message or f"mpesim ended with status {status}")


def _axis(values: object) -> str:
    # A long list would not fit on a command line.
    if not isinstance(values, range):
        values = _as_range(_plain(values))
    if isinstance(values, range) and values and values.step > 0:
        return _yaml({"from": values[0], "to": values[-1], "step": values.step})
    return _yaml(values)


def _as_range(values: object) -> object:
    """A long list of evenly rising integers as a range, and anything else as it is."""
    if not isinstance(values, list) or len(values) < LONG_AXIS:
        return values
    if any(type(it) is not int for it in values) or values[1] <= values[0]:
        return values
    step = values[1] - values[0]
    even = range(values[0], values[0] + step * len(values), step)
    return even if list(even) == values else values


def _yaml(value: object) -> str:
    try:
        return json.dumps(_plain(value), ensure_ascii=False)
    except TypeError as error:
        raise BadInputError(f"{error}; give numbers, text, lists and dicts") from None


def _plain(value: object) -> object:
    """The value in JSON's types. It may be, or hold, a path, bytes, any iterable, or an array."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Path):
        return str(value)
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value
