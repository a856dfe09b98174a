"""Filters out a number's jitter, so that a meter that reports every second does not fill the journal."""

from ..core.numbers import parse_number
from ..core.units import is_power, to_standard
from .input import Input
from .state_encoding import StateEncoder

# A token bucket: any input may keep this many readings in a row, and one more each period. A quiet sensor loses none.
_BURST, _PERIOD_S = 30, 300
# A real change is at least this many times the noise, and at least this share of the value.
_TIMES_NOISE, _LEAST_SHARE = 6, 0.05
_LEAST_WATTS = 1.0
_NOISE_RATE = 1.1


class JitterFilter:
    """For one numeric input. It keeps every reading that can affect the model."""

    def __init__(self, source: Input) -> None:
        self._source, self._encoder = source, StateEncoder()
        self._levels: list[float] | None = None
        self._kept: float | None = None
        self._last = self._noise = self._time = self._age = 0.0
        self._least_change = _LEAST_WATTS / to_standard(1, source.unit) if is_power(source.unit) else 0
        self._tokens = float(_BURST)

    def keeps(self, time: float, state: str) -> bool:
        passed, self._time = max(time - self._time, 0), time  # the clock may have been set back
        self._age += passed
        self._tokens = min(self._tokens + passed / _PERIOD_S, _BURST)
        number, matters = parse_number(state), self._affects_the_model(state)
        if not (self._is_real_change(number) or matters):
            if self._tokens < 1:
                return False
            self._tokens -= 1
        self._kept = number
        return True

    def _affects_the_model(self, state: str) -> bool:
        """Whether the state changes the level, or is a new extreme that moves the baseline or the peak."""
        baseline = self._encoder.baseline
        levels, normal, peak = self._levels, baseline.normal, baseline.peak
        self._levels = self._encoder.read(self._source, self._age, state)
        further = max(baseline.peak - peak, normal - baseline.normal if baseline.value == baseline.normal else 0)
        return self._levels != levels or further > self._noise / _TIMES_NOISE

    def _is_real_change(self, number: float | None) -> bool:
        if number is None or self._kept is None:
            self._last = number or 0.0
            return True
        least = max(_LEAST_SHARE * abs(self._kept), self._least_change)
        is_real = abs(number - self._kept) > max(_TIMES_NOISE * self._noise, least)
        # The noise is a running median of the differences between readings, so real changes do not inflate it.
        if difference := abs(number - self._last):
            rate = _NOISE_RATE if difference > self._noise else 1 / _NOISE_RATE
            self._noise = max(self._noise * rate, least / _TIMES_NOISE)
        self._last = number
        return is_real
