"""What the running model makes of a day in the journal."""

import asyncio
from array import array
from functools import partial
from itertools import batched
from typing import NamedTuple

import numpy as np
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from .engine.features import Floats
from .engine.gaps import gaps_in
from .engine.inputs import Reading
from .engine.periods import Period, Periods
from .engine.recognizer import Recognizer
from .engine.replay import WARM_UP_S, Replayer
from .engine.timeline import Span
from .journal import Journal
from .settings import Setup

_KEPT = 12
_READINGS_A_PIECE = 200


class Replayed(NamedTuple):
    """`chances` is [steps, activities]. `settled` is empty unless it was asked for."""

    live: list[Span]
    settled: list[Span]
    gaps: Periods
    times: Floats
    chances: Floats


class Replays:
    def __init__(self, hass: HomeAssistant, journal: Journal) -> None:
        self._hass, self._journal = hass, journal
        self._kept = LimitedSizeDict[tuple[str, Period, bool, int], Replayed](size_limit=_KEPT)
        self._lock = asyncio.Lock()  # one at a time leaves a small machine a core for the rest

    async def async_of(self, setup: Setup, period: Period, *, settling: bool = False) -> Replayed:
        async with self._lock:
            read = partial(self._journal.read, setup.references, period[0] - WARM_UP_S, period[1], setup.units)
            readings = await self._hass.async_add_executor_job(read)
            if (key := (setup.fingerprint, period, settling, len(readings))) not in self._kept:
                self._kept[key] = await self._replay(setup, readings, period, settling)
            return self._kept[key]

    async def _replay(self, setup: Setup, readings: list[Reading], period: Period, settling: bool) -> Replayed:
        """In pieces, so that it stops soon when the panel is closed or Home Assistant stops."""
        (start, end), run, zone = period, self._hass.async_add_executor_job, dt_util.get_default_time_zone()
        recognizer = await run(partial(Recognizer, setup.model, zone, settling=settling))
        replayer, steps, inputs = Replayer(recognizer), array("d"), len(setup.model.manifest.inputs)
        recognizer.watcher = lambda time, chances: steps.fromlist([time, *chances] if time >= start else [])
        for piece in batched(readings, _READINGS_A_PIECE):
            await run(replayer.feed, piece, piece[-1].time)
        await run(replayer.feed, [], end)
        gaps = await run(gaps_in, (reading for reading in readings if reading.input < inputs), start, end)
        table = np.array(steps).reshape(-1, 1 + len(recognizer.episodes.activities))
        live, settled = ([span for span in view if span.end > start] for view in await run(replayer.timelines))
        return Replayed(live, settled, gaps, table[:, 0].copy(), table[:, 1:].astype(np.float16))
