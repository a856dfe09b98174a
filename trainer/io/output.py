"""Writes a file whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, chain
from pathlib import Path
from typing import BinaryIO

from meanwhile.engine.core.csv_text import as_csv, iso
from meanwhile.engine.decoding.timeline import Span

_ROWS_AT_ONCE = 8192


def write_whole(path: Path, content: bytes) -> None:
    with _replacing(path) as file:
        file.write(content)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with _replacing(path) as file:
        file.writelines(as_csv(some).encode() for some in batched(chain([header], rows), _ROWS_AT_ONCE))


def write_timeline(path: Path, spans: Iterable[Span]) -> None:
    write_csv(path, Span._fields, ((s.activity, s.state, iso(s.start), iso(s.end), s.episode) for s in spans))


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """An existing file stays as it was unless all of the new one is on disk."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # such as /dev/stdout
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
