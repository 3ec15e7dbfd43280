"""Where the program enters Python; see sim/system/python.cpp."""

import os
import runpy
import sys

FOR_FIGURES = ("matplotlib", "numpy", "pandas")


def launch(helper: str) -> None:
    if helper.startswith("draw_"):
        # Drawing has no use for NumPy's threads, which spin for a tenth of a second as they start.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        runpy.run_module(f"mpesim.helpers.{helper}", run_name="__main__")
    except (BrokenPipeError, ConnectionResetError):
        # The program has gone, and a plain exit would try again to write to it.
        os._exit(1)
    except ModuleNotFoundError as error:
        if error.name not in FOR_FIGURES:
            raise
        sys.exit(
            f"mpesim: figures need {error.name}; run {sys.executable} -m pip install matplotlib "
            "pandas, or set MPESIM_PYTHON to a Python that has them"
        )
