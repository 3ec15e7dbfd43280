"""Calls the program with Python's values, and turns its failures into exceptions."""

import contextlib
import errno
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from mpesim.api.values import Table, axis_of, entries, plain, yaml_of
from mpesim.errors import (
    BAD_INPUT,
    INTERRUPTED,
    POINT_FAILED,
    BadInputError,
    MpesimError,
    MpesimWarning,
    PointFailedWarning,
    warn,
)
from mpesim.program import environment, executable

AnyPath = str | os.PathLike[str]
Config = AnyPath | Table | None

TIDYING_SECONDS = 5
CHATTER = ("Wrote ", "This is ")
WARNING = re.compile(r"^mpesim: warning: (.*(?:\n +.*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Request:
    """Words of the command line, and standard input."""

    words: Sequence[str] = field(default_factory=list)
    text: str = ""

    @classmethod
    def of(
        cls,
        config: Config,
        values: Table | None = None,
        sweep: Table | None = None,
        plugins: AnyPath | Iterable[AnyPath] = (),
    ) -> "Request":
        files = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        words = [
            *(f"--set={key}={yaml_of(key, value)}" for key, value in entries(values).items()),
            *(f"--sweep={key}={axis_of(key, value)}" for key, value in entries(sweep).items()),
            *(f"--plugin={os.fspath(file)}" for file in files),
        ]
        if isinstance(config, Mapping | pd.Series | pd.DataFrame):
            return cls([*words, "-"], yaml_of("", entries(config)))
        return cls(words if config is None else [*words, "--", os.fspath(config)])


def call(command: str, request: Request, *, inherited: Sequence[int] = (), **options: Any) -> bytes:  # noqa: ANN401
    """What the command prints. An option that is None or False is left out."""
    flags = [
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in zip(options, map(plain, options.values()), strict=True)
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
    for warning in WARNING.findall(said):
        warn(warning, MpesimWarning)
    rest = WARNING.sub("", said).splitlines()
    lines = [line for line in rest if line and not line.startswith(CHATTER)]
    message = "\n".join(line.removeprefix("mpesim: ") for line in lines)
    if status == 0:
        sys.stderr.writelines(f"{line}\n" for line in lines)
    elif status == POINT_FAILED:
        warn(message or "the point failed", PointFailedWarning)
    elif status == BAD_INPUT:
        raise BadInputError(message)
    elif status == INTERRUPTED:
        raise KeyboardInterrupt
    else:
        raise MpesimError(message or f"mpesim ended with status {status}")
