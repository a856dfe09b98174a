"""What is known of a step beside its channels' states."""

from typing import NamedTuple


class StepContext(NamedTuple):
    time: float
    interval: float  # seconds since the previous step
    last_change: float  # the time of the last change of any channel
    last_serial: float  # the serial number of that change
    clock: float  # the local time of day, in seconds


# The same fields, as the columns of an array [steps, context columns].
CONTEXT_COLUMNS = len(StepContext._fields)
TIME, INTERVAL, LAST_CHANGE, LAST_SERIAL, CLOCK = range(CONTEXT_COLUMNS)
