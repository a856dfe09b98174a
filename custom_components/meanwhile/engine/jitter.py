"""Tells a number's jitter from its real steps, so that a meter which reports every second does not fill the journal."""

import math

from .inputs import Gauge, Input, number_in
from .meter import WATTS

# Any input may have this many readings in a row, and one more for each period. A quiet sensor so loses nothing.
_BURST, _PERIOD_S = 30, 300
# A real step is this many times the usual difference between two readings, and at least this share of the value.
_TIMES_NOISE, _LEAST_SHARE = 6, 0.05
_LEAST_WATTS = 1.0
_NOISE_RATE = 1.1


class JitterFilter:
    """For one numeric input. It keeps each reading that the model would make anything of."""

    def __init__(self, source: Input) -> None:
        self._source, self._gauge = source, Gauge()
        self._levels: list[float] | None = None
        self._kept: float | None = None
        self._last = self._noise = self._time = self._age = 0.0
        self._least_step = _LEAST_WATTS / WATTS.get(source.unit, math.inf)
        self._allowance = float(_BURST)

    def keeps(self, time: float, state: str) -> bool:
        passed, self._time = max(time - self._time, 0), time  # the clock may have been set back
        self._age += passed
        self._allowance = min(self._allowance + passed / _PERIOD_S, _BURST)
        number, matters = number_in(state), self._matters_to_the_model(state)
        if not (self._is_step(number) or matters):
            if self._allowance < 1:
                return False
            self._allowance -= 1
        self._kept = number
        return True

    def _matters_to_the_model(self, state: str) -> bool:
        """Whether it changes the level, or is a new extreme, against which later readings are judged."""
        meter = self._gauge.meter
        levels, normal, peak = self._levels, meter.normal, meter.peak
        self._levels = self._gauge.read(self._source, self._age, state)
        further = max(meter.peak - peak, normal - meter.normal if meter.value == meter.normal else 0)
        return self._levels != levels or further > self._noise / _TIMES_NOISE

    def _is_step(self, number: float | None) -> bool:
        if number is None or self._kept is None:
            self._last = number or 0.0
            return True
        least = max(_LEAST_SHARE * abs(self._kept), self._least_step)
        step = abs(number - self._kept) > max(_TIMES_NOISE * self._noise, least)
        # The noise tracks the median difference, which steps do not move.
        if difference := abs(number - self._last):
            rate = _NOISE_RATE if difference > self._noise else 1 / _NOISE_RATE
            self._noise = max(self._noise * rate, least / _TIMES_NOISE)
        self._last = number
        return step
