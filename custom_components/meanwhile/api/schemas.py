"""Validators for the fields that several commands share."""

from datetime import date
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..engine.decoding.states import ActivityState
from ..engine.decoding.timeline import Span


def past_date(value: Any) -> date:
    """Validate a date that is not after today."""
    day = cv.date(value)
    probatio.Range(date(1970, 2, 1), dt_util.now().date())(day)
    return day


# Seconds since 1970, up to the year 2200. The range also refuses NaN.
TIME = probatio.All(probatio.Coerce(float), probatio.Range(min=0, max=7.3e9))

STRETCH: dict[Any, Any] = {
    probatio.Required("activity"): str,
    probatio.Required("start"): TIME,
    probatio.Required("end"): TIME,
}

# A guess travels as a list, which keeps a day's guesses far below the 4 MiB limit of a message.
_GUESS = probatio.All(probatio.ExactSequence([str, probatio.Coerce(ActivityState), TIME, TIME, str]), Span._make)

# The day as the panel shows it: the date, the time up to which it was read, and the guesses.
SHOWN_DAY: dict[Any, Any] = {
    probatio.Required("date"): past_date,
    probatio.Required("until"): TIME,
    probatio.Required("guesses"): [_GUESS],
}
