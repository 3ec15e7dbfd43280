"""Spreads a sweep's points over a Dask cluster, for sim/sweep/dask_cluster.cpp.

The two take turns, a line of JSON each. The command first describes the job. Then it names more
points to run, and is answered with those that have finished. An answer that is text is an error.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, TYPE_CHECKING, Any

from mpesim.program import environment, executable

if TYPE_CHECKING:
    from distributed import Client, Future

BATCH_SECONDS = 1.0
BATCH_GROWTH = 4
LARGEST_BATCH = 512
POLL_SECONDS = 0.02
PATIENCE_SECONDS = 10.0
# A scheduler unpickles every task, and may lack mpesim. So only the worker looks this function up.
TASK = "resolve_name('mpesim.helpers.dask_link:run_batch')(*arguments)"


def run_batch(
    files: Mapping[str, bytes], words: Sequence[str], order: str
) -> tuple[list[str], float]:
    """Runs on a worker. Returns a line for each point, and the seconds that they took."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="mpesim-") as folder:
        for name, content in files.items():
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        done = subprocess.run(  # noqa: S603
            [executable(), "batch", ".", *words],
            cwd=folder,
            env=environment(),
            input=order.encode(),
            capture_output=True,
            check=False,
        )
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace").strip() or "mpesim was killed")
    return [line.decode() for line in done.stdout.splitlines()], time.monotonic() - start


class Dispatcher:
    """Keeps each thread of the cluster supplied with batches of about `BATCH_SECONDS`."""

    def __init__(self, client: "Client", job: Mapping[str, Any]) -> None:
        folder = Path(job["folder"])
        files = {
            str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file()
        }
        self._client = client
        self._job = job
        # Unlike scattered data, a task's result is made again if its worker dies.
        self._files: Future[dict[str, bytes]] = client.submit(dict, files, pure=False)
        self._waiting: list[int] = []
        self._running: list[Future[tuple[list[str], float]]] = []
        self._batch_size = 1
        self._idle_since: float | None = time.monotonic()

    def exchange(self, points: Sequence[int]) -> list[str]:
        self._waiting += points
        self._submit()
        finished = [batch for batch in self._running if batch.done()]
        if not finished:
            time.sleep(POLL_SECONDS)
        lines = []
        for batch in finished:
            self._running.remove(batch)
            own, seconds = batch.result()
            growth = min(BATCH_GROWTH, BATCH_SECONDS / seconds)
            self._batch_size = max(1, min(LARGEST_BATCH, int(len(own) * growth)))
            lines += own
        return lines

    def close(self) -> None:
        self._client.cancel([self._files, *self._running])

    def _submit(self) -> None:
        threads = sum(self._client.nthreads().values())
        if threads:
            self._idle_since = None
        elif self._idle_since and time.monotonic() - self._idle_since > PATIENCE_SECONDS:
            sys.stderr.write("mpesim: waiting for the cluster to have a worker\n")
            self._idle_since = None
        # More batches than threads hide the delays, and let an adaptive cluster see the demand.
        room = 2 * threads + 2
        while self._waiting and len(self._running) < room:
            size = max(1, min(self._batch_size, len(self._waiting) // room))
            points, self._waiting = self._waiting[:size], self._waiting[size:]
            order = json.dumps({"points": points, "annexes": self._job["annexes"]})
            arguments = [self._files, self._job["words"], order]
            names = {"resolve_name": resolve_name, "arguments": arguments}
            self._running.append(self._client.submit(eval, TASK, names, pure=False))


def serve(client: "Client", requests: IO[bytes], answers: IO[bytes]) -> None:
    """Answers the command until it has gone."""
    if not (job := requests.readline()):
        return
    try:
        dispatcher = Dispatcher(client, json.loads(job))
        try:
            _answer(answers, [])
            for line in requests:
                _answer(answers, dispatcher.exchange(json.loads(line)))
        finally:
            dispatcher.close()
    except ConnectionError:
        return
    except ModuleNotFoundError as error:
        _answer(answers, f"a worker's Python lacks {error.name}; install it for every worker")
    except Exception as error:  # noqa: BLE001 (a worker may raise anything)
        _answer(answers, f"the cluster failed: {str(error) or type(error).__name__}")


def _answer(answers: IO[bytes], answer: list[str] | str) -> None:
    answers.write(json.dumps(answer).encode() + b"\n")
    answers.flush()


def main(address: str) -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    try:
        from distributed import Client  # noqa: PLC0415 (it is optional)

        client = Client(address, timeout=PATIENCE_SECONDS)
    except ImportError:
        _answer(
            answers, f'Dask is missing; run {sys.executable} -m pip install "dask[distributed]"'
        )
    except (OSError, ValueError) as error:
        _answer(answers, f"no scheduler answers at {address}: {error}")
    else:
        with client:
            serve(client, requests, answers)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main(sys.argv[1])
