"""Numeric states."""

import math


def parse_number(state: str) -> float | None:
    """The state as a finite number, or None."""
    try:
        value = float(state)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
