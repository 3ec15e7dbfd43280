"""Replaces the figures in a folder, and touches nothing else in it."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from mpesim.errors import say


def publish(folder: Path, files: Mapping[str, bytes], record: str = ".figures") -> list[Path]:
    """`record` names the file that lists what was drawn, which the command reads too."""
    ours = _drawn_earlier(folder, record)
    taken = {name for name in files if os.path.lexists(folder / name) and name not in ours}
    for name in sorted(taken):
        say(
            f"warning: {folder / name} is not as mpesim drew it, so it is left as it is; "
            "move it, and draw again"
        )
    drawn = {name: content for name, content in files.items() if name not in taken}
    contents = {record: b"".join(_entry(*file) + b"\n" for file in drawn.items()), **drawn}
    # Everything is written before anything is replaced, so a full disk costs no earlier figure.
    with TemporaryDirectory(prefix=".drawing-", dir=folder) as staging:
        for name, content in contents.items():
            Path(staging, name).write_bytes(content)
        for name in ours:
            (folder / name).unlink()
        for name in contents:
            Path(staging, name).replace(folder / name)
    return [folder / name for name in drawn]


def _entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}".encode()


def _drawn_earlier(folder: Path, record: str) -> set[str]:
    """The recorded files that are as we left them. One that was edited is now the user's."""
    if not (folder / record).exists():
        return set()
    entries = (folder / record).read_bytes().splitlines()
    names = {entry.partition(b"  ")[2].decode(errors="replace") for entry in entries}
    return {
        path.name
        for path in folder.iterdir()
        if path.name in names and path.is_file() and _entry(path.name, path.read_bytes()) in entries
    }
