"""Finds hourly means in a History download. For days that the recorder has purged it has only those, unmarked."""

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine.core.times import HOUR

# After initial states, a few rows on the hour may be a quiet night with a sensor that is polled hourly.
_MIN_HOURS, _MIN_HOURS_WITH_INITIAL_STATES = 3, 24


def count_hourly_means(times: NDArray[np.float64], is_number: NDArray[np.bool_]) -> int:
    """Count the rows before the first state change that the recorder kept, or return 0 if there are no means.

    `times` and `is_number` are [rows], in order of time.
    """
    recorded = ~is_number | (times % HOUR != 0)
    later = recorded & (times > times[0])
    count = int(times.searchsorted(times[later.argmax()])) if later.any() else len(times)
    hours = len(np.unique(times[:count][~recorded[:count]]))
    return count if hours >= (_MIN_HOURS_WITH_INITIAL_STATES if recorded[:count].any() else _MIN_HOURS) else 0
