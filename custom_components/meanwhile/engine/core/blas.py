"""Limits BLAS to one thread. The matrices are small, so further threads would only spin."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users: list[None] = []


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """The limit holds for the whole process, so the first thread in sets it and the last one out lifts it."""
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1))
        _users.append(None)
    try:
        yield
    finally:
        with _lock:
            _users.pop()
            if not _users:
                _limit.close()


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
