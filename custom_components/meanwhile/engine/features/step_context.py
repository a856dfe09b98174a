"""What is known of a step beside its channels' states."""

from typing import NamedTuple


class StepContext(NamedTuple):
    time: float
    interval: float  # seconds since the previous step
    last_change: float  # the time of the last change of any channel
    last_serial: float  # the serial number of that change
    clock: float  # the local time of day, in seconds
    # The rest are those of a HouseholdState and its Counts. The first three are in seconds.
    since_door: float
    since_movement: float
    quiet_before_door: float
    movements: float
    people: float
    people_home: float
    beds: float
    beds_occupied: float
    robots_running: float
    doors_open: float
    detectors_on: float


# The same fields, as the columns of an array [steps, context columns].
CONTEXT_COLUMNS = len(StepContext._fields)
TIME, INTERVAL, LAST_CHANGE, LAST_SERIAL, CLOCK = range(5)
HOUSEHOLD_DURATIONS, HOUSEHOLD_COUNTS = slice(5, 8), slice(8, None)
