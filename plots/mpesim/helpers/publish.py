"""Replaces the figures in a folder, and touches nothing else in it."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

RECORD = ".figures"


def publish(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    record = b"".join(_entry(name, content) + b"\n" for name, content in files.items())
    contents = {RECORD: record, **files}
    stale = [path for path in _drawn_earlier(folder) if path.name not in files]
    # Everything is written before anything is replaced, so a full disk costs no earlier figure.
    with TemporaryDirectory(prefix=".drawing-", dir=folder) as staging:
        for name, content in contents.items():
            Path(staging, name).write_bytes(content)
        for path in stale:
            path.unlink()
        for name in contents:
            Path(staging, name).replace(folder / name)
    return [folder / name for name in files]


def _entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}".encode()


def _drawn_earlier(folder: Path) -> list[Path]:
    """The recorded files that are as we left them. One that was edited is now the user's."""
    if not (folder / RECORD).exists():
        return []
    entries = (folder / RECORD).read_bytes().splitlines()
    names = {entry.partition(b"  ")[2].decode(errors="replace") for entry in entries}
    return [
        path
        for path in folder.iterdir()
        if path.name in names and path.is_file() and _entry(path.name, path.read_bytes()) in entries
    ]
