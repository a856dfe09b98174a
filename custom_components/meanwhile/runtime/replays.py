"""Replays a period of the journal through a model, and caches the last results."""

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
from ..storage.rows import Chunk, RowConverter
from .recording.journal_writer import JournalWriter

_CACHE_SIZE = 12


class ReplayResult(NamedTuple):
    """`times` is [steps], and `probabilities` is [steps, activities]. `settled` is empty unless `settling` was set."""

    live: list[Span]
    settled: list[Span]
    gaps: Periods
    times: Floats
    probabilities: Floats


class _CacheKey(NamedTuple):
    """`row_count` changes when a backfill adds to the period, or pruning deletes from it."""

    fingerprint: str
    learned: tuple[str, float] | None
    period: Period
    settling: bool
    row_count: int


class Replays:
    def __init__(self, hass: HomeAssistant, journal: Journal, journal_writer: JournalWriter) -> None:
        self._hass, self._journal, self._journal_writer = hass, journal, journal_writer
        self._cache = LimitedSizeDict[_CacheKey, ReplayResult](size_limit=_CACHE_SIZE)
        self._lock = asyncio.Lock()  # one replay at a time, so that a small machine keeps a core free

    async def async_replay(self, resolved: ResolvedEntry, period: Period, *, settling: bool = False) -> ReplayResult:
        start, end = period
        learned = (resolved.learned.key, resolved.learned.time) if resolved.learned else None
        async with self._lock:
            await self._journal_writer.async_flush()
            row_count = await self._hass.async_add_executor_job(self._journal.count_rows, start - WARM_UP_S, end)
            if (key := _CacheKey(resolved.fingerprint, learned, period, settling, row_count)) not in self._cache:
                self._cache[key] = await self._replay(resolved, period, settling)
            return self._cache[key]

    async def _replay(self, resolved: ResolvedEntry, period: Period, settling: bool) -> ReplayResult:
        """Run chunk by chunk. That takes little memory, and stops soon if the panel closes or Home Assistant stops."""
        (start, end), in_executor, manifest = period, self._hass.async_add_executor_job, resolved.manifest
        zone = dt_util.get_default_time_zone()
        replayer = await in_executor(partial(Replayer, resolved.model, zone, settling=settling))
        converter, gap_finder = RowConverter(resolved.reading_references, resolved.unit_by_reference), GapFinder()
        times, probabilities = array("d"), array("d")

        def record(prediction: Prediction) -> None:
            if prediction.time >= start:
                times.append(prediction.time)
                probabilities.fromlist([*prediction.active])

        def feed(chunk: Chunk) -> None:
            readings = converter.readings(chunk.rows)
            replayer.feed(readings, chunk.until, record)
            # The indexes after the inputs belong to extra inputs and sure signs. Those do not end a gap.
            gap_finder.read(reading for reading in readings if reading.input < len(manifest.inputs))

        async for chunk in self._journal_writer.async_read_chunks(converter.index_by_reference, start - WARM_UP_S, end):
            await in_executor(feed, chunk)
        timelines = await in_executor(replayer.timelines)
        return ReplayResult(
            live=[span for span in timelines.live if span.end > start],
            settled=[span for span in timelines.settled if span.end > start],
            gaps=gap_finder.between(start, end),
            times=np.array(times),
            probabilities=np.array(probabilities, np.float16).reshape(len(times), len(manifest.activities)),
        )
