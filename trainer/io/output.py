"""Writes files atomically."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, chain
from pathlib import Path
from typing import BinaryIO

from meanwhile.engine.core.csv_text import as_csv, iso
from meanwhile.engine.decoding.timeline import Span

_BATCH_ROWS = 8192


def write_whole(path: Path, content: bytes) -> None:
    with _atomic_writer(path) as file:
        file.write(content)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with _atomic_writer(path) as file:
        file.writelines(as_csv(batch).encode() for batch in batched(chain([header], rows), _BATCH_ROWS, strict=False))


def write_timeline(path: Path, spans: Iterable[Span]) -> None:
    write_csv(path, Span._fields, ((s.activity, s.state, iso(s.start), iso(s.end), s.episode) for s in spans))


@contextmanager
def _atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """Write to a temporary file, and replace `path` only once all of the content is on disk."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # such as /dev/stdout
            yield file
        return
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
