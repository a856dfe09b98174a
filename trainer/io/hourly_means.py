"""For days that the recorder has purged, a History download has only each number's hourly mean, unmarked."""

import numpy as np
from numpy.typing import NDArray

_HOUR = 3600
# Beside states of the first moment, a few rows on the hour may be a quiet night with a sensor that is polled hourly.
_FEWEST_HOURS, _FEWEST_HOURS_BESIDE_STATES = 3, 24


def count_hourly_means(times: NDArray[np.float64], is_number: NDArray[np.bool_]) -> int:
    """How many rows, in order of time, come before the first that the recorder itself kept. 0 if there are no means."""
    recorded = ~is_number | (times % _HOUR != 0)
    later = recorded & (times > times[0])
    count = int(times.searchsorted(times[later.argmax()])) if later.any() else len(times)
    hours = len(np.unique(times[:count][~recorded[:count]]))
    return count if hours >= (_FEWEST_HOURS_BESIDE_STATES if recorded[:count].any() else _FEWEST_HOURS) else 0
