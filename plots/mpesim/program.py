"""Finds the mpesim program that belongs with this package."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
IN_WHEEL = PACKAGE / "bin/mpesim"
IN_CHECKOUT = PACKAGE / "../../build/bin/mpesim"
IN_PREFIX = PACKAGE / "../../../../bin/mpesim"


def executable() -> Path:
    """$MPESIM, or else the program that was installed or built with this package, or on PATH."""
    chosen = os.environ.get("MPESIM")
    usual = [str(IN_WHEEL), str(IN_CHECKOUT), str(IN_PREFIX), "mpesim"]
    for place in [chosen] if chosen else usual:
        if found := shutil.which(place):
            return Path(found).resolve()
    raise FileNotFoundError(
        f"MPESIM is {chosen}, which is not a program"
        if chosen
        else "the mpesim program was not found; put it on PATH, or set MPESIM to it"
    )


def answer(*words: str, text: str = "") -> Any:  # noqa: ANN401
    """The JSON that a command prints. None without the program, which drawing does not need."""
    try:
        program = executable()
    except FileNotFoundError:
        return None
    return json.loads(subprocess.check_output([program, *words], input=text.encode()))  # noqa: S603


def environment() -> dict[str, str]:
    """What to start the program in, so that its figures and plugins use this interpreter."""
    return {"MPESIM_PYTHON": sys.executable, **os.environ}


def main(*command: str) -> None:
    """The `mpesim` command that pip installs."""
    own = IN_WHEEL if IN_WHEEL.exists() else IN_CHECKOUT
    if not own.exists():
        sys.exit("mpesim: an editable install has no program of its own; run ./x build")
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execve(own, ["mpesim", *command, *sys.argv[1:]], environment())  # noqa: S606


# Those of one word, for make and CMake.
mpicc = partial(main, "mpicc")
mpicxx = partial(main, "mpicxx")
mpirun = partial(main, "mpirun")
