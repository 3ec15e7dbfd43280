"""`mpesim.run`."""

import contextlib
import socket
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import pandas as pd

from mpesim.api.calling import AnyPath, Config, Request, call
from mpesim.api.frames import read_frame, remember
from mpesim.api.values import Table, plain
from mpesim.errors import BadInputError
from mpesim.helpers.dask_link import serve

if TYPE_CHECKING:
    from distributed import Client


def run(  # noqa: PLR0913
    config: Config = None,
    *,
    set: Table | None = None,  # noqa: A002
    sweep: Table | None = None,
    plugins: AnyPath | Iterable[AnyPath] = (),
    out: AnyPath | None = None,
    plots: bool = True,
    jobs: int | None = None,
    memory: int | str | None = None,
    timeout: float | None = None,
    resume: bool = False,
    shard: tuple[int, int] | str | None = None,
    client: "Client | str | None" = None,
) -> pd.DataFrame:
    """Simulates every point, and returns a row for each, in sweep order.

    Failed points keep their rows, and bring a `PointFailedWarning`. Any warning of the command,
    as of a setting that no point uses, comes as an `MpesimWarning`.

    Args:
        config: A YAML file, a shipped config's name, a results folder, or a dict.
        set: One value for each dotted key. It beats the config's `sweep` and `cases`.
        sweep: The values of each dotted key, such as a list or a range.
        plugins: Python files whose functions are broadcast algorithms.
        out: A folder to write the results and figures into.
        plots: Whether `out` gets figures.
        jobs: Worker processes. The default is the usable cores.
        memory: What the workers may take together, such as "4 GiB".
        timeout: Seconds after which a point ends as `limit`.
        resume: Whether to keep the points that an earlier run into `out` finished.
        shard: `(i, n)` or "i/n" runs only part i of n, from 1.
        client: A Dask client, or a scheduler's address, whose workers run the points.

    Raises:
        BadInputError: The input was refused, and nothing ran.
        MpesimError: A file, a process or the cluster failed.

    """
    if resume and out is None:
        raise BadInputError("resume: also give out, the folder of the run to go on with")
    with TemporaryDirectory(prefix="mpesim-") as scratch, _link_to(client) as (address, inherited):
        folder = Path(scratch if out is None else out)
        table = call(
            "run",
            Request.of(config, set, sweep, plugins),
            inherited=inherited,
            format="csv",
            out=folder,
            no_plots=out is None or not plots,
            jobs=jobs,
            memory=memory,
            timeout=timeout,
            resume=resume,
            shard="/".join(str(plain(it)) for it in shard)
            if isinstance(shard, tuple | list)
            else shard,
            dask=address,
        )
        rows = read_frame(table)
        remember(rows, folder)
    return rows


@contextlib.contextmanager
def _link_to(client: "Client | str | None") -> Iterator[tuple[str | None, list[int]]]:
    """The address for --dask, and the descriptors that the command must inherit."""
    if client is None or isinstance(client, str):
        yield client, []
        return
    ours, theirs = socket.socketpair()

    def answer() -> None:
        with contextlib.suppress(ConnectionError), ours, ours.makefile("rwb") as link:
            serve(client, link, link)  # type: ignore[arg-type]

    server = threading.Thread(target=answer, daemon=True)
    server.start()
    try:
        with theirs:
            yield f"fd://{theirs.fileno()}", [theirs.fileno()]
    finally:
        server.join()
