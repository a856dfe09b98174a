"""Wakes the coordinator when its next step is due, and notices a step that hangs."""

import asyncio
from collections.abc import Callable

from homeassistant.core import HomeAssistant, callback

from ..engine.core.times import NEVER
from .clock import now

STALLED_S = 120
_JUST_AFTER_S = 0.001  # a step covers the whole of its second


class Scheduler:
    """Keeps one timer, on the event loop's clock, which never jumps."""

    def __init__(
        self, hass: HomeAssistant, advance: Callable[[], asyncio.Task[None]], on_stall: Callable[[], None]
    ) -> None:
        self._loop, self._advance, self._on_stall = hass.loop, advance, on_stall
        self._timer: asyncio.TimerHandle | None = None

    @callback
    def wake_at(self, time: float) -> None:
        """Wake at that time, unless an earlier wake-up is set."""
        if time >= NEVER:
            return
        when = self._loop.time() + time + _JUST_AFTER_S - now()
        if self._timer is None or when < self._timer.when() - _JUST_AFTER_S:
            self.cancel()
            self._timer = self._loop.call_at(when, self._wake)

    @callback
    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    @callback
    def watch(self, task: asyncio.Task[None]) -> None:
        """Report a stall if the task is not done within STALLED_S."""
        if not task.done():
            timer = self._loop.call_later(STALLED_S, self._on_stall)
            task.add_done_callback(lambda _: timer.cancel())

    @callback
    def _wake(self) -> None:
        # The timer stays set until the step cancels it, so a slow step leaves one task waiting and not many.
        self.watch(self._advance())
