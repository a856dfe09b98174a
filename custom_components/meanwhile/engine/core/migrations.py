"""Upgrades what an earlier release stored to the present format."""

from collections.abc import Callable, Sequence
from functools import reduce


def migrated[Stored](value: Stored, version: int, steps: Sequence[Callable[[Stored], Stored]]) -> Stored:
    """`steps[0]` takes version 1 to version 2, and so on. The caller refuses a version that is newer than it knows."""
    if version < 1:
        raise ValueError(f"there is no version {version}")
    return reduce(lambda stored, step: step(stored), steps[version - 1 :], value)
