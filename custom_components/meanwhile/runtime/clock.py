"""The wall clock."""

from homeassistant.util import dt as dt_util


def now() -> float:
    return dt_util.utcnow().timestamp()
