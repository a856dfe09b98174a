"""Hides what TensorFlow and LiteRT print straight to the terminal. Their failures are exceptions, so none is lost."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def silence_stderr() -> Iterator[None]:
    with Path(os.devnull).open("wb") as nowhere, contextlib.redirect_stdout(io.StringIO()):
        terminal = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)
