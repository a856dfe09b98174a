"""The executor's compiled form of a graph: a list of NumPy calls on preallocated arrays.

A step's arrays are so small that allocating and slicing them on every call would take longer than the arithmetic.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from numpy.typing import NDArray


class Plan:
    def __init__(self) -> None:
        self._calls: list[Callable[[], object]] = []

    def call(self, function: Callable[..., object], *arguments: Any, **options: Any) -> None:
        self._calls.append(partial(function, *arguments, **options))

    def copy(self, source: NDArray[Any], out: NDArray[Any]) -> None:
        self.call(out.__setitem__, ..., source)

    def run(self) -> None:
        for call in self._calls:
            call()
