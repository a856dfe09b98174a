"""Writes a file whole or not at all."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from meanwhile.engine.cells import as_csv, iso
from meanwhile.engine.timeline import Span


def write_whole(path: Path, content: bytes) -> None:
    """An existing file stays as it was unless all of the new one is on disk."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # such as /dev/stdout
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    write_whole(path, as_csv([header, *rows]).encode())


def write_timeline(path: Path, spans: Iterable[Span]) -> None:
    write_csv(path, Span._fields, ((s.activity, s.state, iso(s.start), iso(s.end), s.episode) for s in spans))
