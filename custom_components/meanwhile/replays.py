"""What the running model makes of a period in the journal."""

import asyncio
from array import array
from functools import partial
from typing import NamedTuple

import numpy as np
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from .diary import Diary
from .engine.features import Floats
from .engine.gaps import GapFinder
from .engine.periods import Period, Periods
from .engine.recognizer import Recognizer
from .engine.replay import WARM_UP_S, Replayer
from .engine.timeline import Span
from .rows import Reader, Row
from .settings import Setup

_KEPT = 12


class Replayed(NamedTuple):
    """`chances` is [steps, activities]. `settled` is empty unless it was asked for."""

    live: list[Span]
    settled: list[Span]
    gaps: Periods
    times: Floats
    chances: Floats


class Replays:
    def __init__(self, hass: HomeAssistant, diary: Diary) -> None:
        self._hass, self._diary = hass, diary
        self._kept = LimitedSizeDict[tuple[str, Period, bool, int], Replayed](size_limit=_KEPT)
        self._lock = asyncio.Lock()  # one at a time leaves a small machine a core for the rest

    async def async_of(self, setup: Setup, period: Period, *, settling: bool = False) -> Replayed:
        async with self._lock:
            await self._diary.async_write()
            rows = await self._hass.async_add_executor_job(self._diary.journal.count, period[0] - WARM_UP_S, period[1])
            if (key := (setup.fingerprint, period, settling, rows)) not in self._kept:
                self._kept[key] = await self._replay(setup, period, settling)
            return self._kept[key]

    async def _replay(self, setup: Setup, period: Period, settling: bool) -> Replayed:
        """In pieces, so that it takes little memory and soon stops when the panel is closed or Home Assistant stops."""
        (start, end), run, zone = period, self._hass.async_add_executor_job, dt_util.get_default_time_zone()
        recognizer = await run(partial(Recognizer, setup.model, zone, settling=settling))
        replayer, reader = Replayer(recognizer), Reader(setup.references, setup.units)
        gaps, steps = GapFinder(), array("d")
        recognizer.watcher = lambda time, chances: steps.fromlist([time, *chances] if time >= start else [])

        def feed(rows: list[Row], until: float) -> None:
            replayer.feed(readings := reader.readings(rows), until)
            gaps.read(reading for reading in readings if reading.input < len(setup.model.manifest.inputs))

        async for piece in self._diary.async_past(reader.numbers, start - WARM_UP_S, end):
            await run(feed, *piece)
        table = np.array(steps).reshape(-1, 1 + len(recognizer.episodes.activities))
        live, settled = ([span for span in view if span.end > start] for view in await run(replayer.timelines))
        return Replayed(live, settled, gaps.between(start, end), table[:, 0].copy(), table[:, 1:].astype(np.float16))
