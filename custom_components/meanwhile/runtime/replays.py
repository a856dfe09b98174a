"""What the running model makes of a period in the journal."""

import asyncio
from array import array
from functools import partial
from typing import NamedTuple

import numpy as np
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..config.entry import ResolvedEntry
from ..engine.core.arrays import Floats
from ..engine.core.periods import Period, Periods
from ..engine.decoding.decoder import Prediction
from ..engine.decoding.timeline import Span
from ..engine.inputs.gaps import GapFinder
from ..engine.replay import WARM_UP_S, Replayer
from ..storage.journal import Journal
from ..storage.rows import Reader, Row
from .recording.journal_writer import JournalWriter

_KEPT = 12


class Replayed(NamedTuple):
    """`probabilities` is [steps, activities]. `settled` is empty unless it was asked for."""

    live: list[Span]
    settled: list[Span]
    gaps: Periods
    times: Floats
    probabilities: Floats


class Replays:
    def __init__(self, hass: HomeAssistant, journal: Journal, journal_writer: JournalWriter) -> None:
        self._hass, self._journal, self._journal_writer = hass, journal, journal_writer
        self._kept = LimitedSizeDict[tuple[str, Period, bool, int], Replayed](size_limit=_KEPT)
        self._lock = asyncio.Lock()  # one at a time leaves a small machine a core for the rest

    async def async_of(self, resolved: ResolvedEntry, period: Period, *, settling: bool = False) -> Replayed:
        async with self._lock:
            await self._journal_writer.async_write()
            rows = await self._hass.async_add_executor_job(self._journal.count, period[0] - WARM_UP_S, period[1])
            if (key := (resolved.fingerprint, period, settling, rows)) not in self._kept:
                self._kept[key] = await self._replay(resolved, period, settling)
            return self._kept[key]

    async def _replay(self, resolved: ResolvedEntry, period: Period, settling: bool) -> Replayed:
        """In pieces, so that it takes little memory and soon stops when the panel is closed or Home Assistant stops."""
        (start, end), run, zone = period, self._hass.async_add_executor_job, dt_util.get_default_time_zone()
        replayer = await run(partial(Replayer, resolved.model, zone, settling=settling))
        reader, gaps, steps = Reader(resolved.references, resolved.units), GapFinder(), array("d")

        def record(prediction: Prediction) -> None:
            if prediction.time >= start:
                steps.fromlist([prediction.time, *prediction.active])

        def feed(rows: list[Row], until: float) -> None:
            replayer.feed(readings := reader.readings(rows), until, record)
            gaps.read(reading for reading in readings if reading.input < len(resolved.manifest.inputs))

        async for piece in self._journal_writer.async_past(reader.numbers, start - WARM_UP_S, end):
            await run(feed, *piece)
        table = np.array(steps).reshape(-1, 1 + len(resolved.activities))
        live, settled = ([span for span in view if span.end > start] for view in await run(replayer.timelines))
        return Replayed(live, settled, gaps.between(start, end), table[:, 0].copy(), table[:, 1:].astype(np.float16))
