"""Runs one model's recognizer on the home's states, and chooses the thread for each piece of work.

Handing a step to a thread costs more than a small step itself. So a step runs on the event loop for as long as steps
are quick on this machine. Backlogs, large homes and the BiLSTM-SCCRF run in the runner's own thread.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import thread_time

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..config.entry import ResolvedEntry
from ..config.privacy import hidden_activities
from ..const import DOMAIN, LOGGER, RECORDER_DAYS
from ..engine.core.blas import single_threaded_blas
from ..engine.core.periods import Period
from ..engine.core.times import DAY, LONG_AGO
from ..engine.decoding.context_buffer import ContextBuffer
from ..engine.decoding.decoder import Prediction
from ..engine.decoding.episodes import Episode, EpisodeEvent, net_events
from ..engine.decoding.smoother import next_block
from ..engine.inputs.input import Reading
from ..engine.recognizer import Recognizer, RecognizerState
from ..engine.replay import WARM_UP_S
from ..storage.rows import JournalRow, RowConverter
from ..storage.snapshot import Snapshot
from .clock import now
from .recording.journal_writer import JournalWriter
from .timeline_writer import TimelineWriter

# What may run on the event loop. With more areas BLAS would split a step among threads.
_QUICK_S = 0.0007  # leaves the rest of a millisecond for the entities
_QUICK_AREAS, _QUICK_CHANNELS, _QUICK_READINGS, _QUICK_BACKLOG_S = 12, 96, 16, 2
_CLOCK_JUMP_S = 10

# A user's `start` or `stop`, applied at the given time.
type Correction = Callable[[Recognizer, float], list[EpisodeEvent]]


class Runner:
    """The caller makes one call at a time. `on_reading` is told the time of each state change that is queued."""

    def __init__(
        self,
        hass: HomeAssistant,
        resolved: ResolvedEntry,
        journal_writer: JournalWriter,
        timeline_writer: TimelineWriter,
        on_reading: Callable[[float], None],
    ) -> None:
        self._hass, self._resolved, self._journal_writer, self._timeline_writer = (
            hass,
            resolved,
            journal_writer,
            timeline_writer,
        )
        self._thread = ThreadPoolExecutor(1, DOMAIN)
        self._time = now()
        self._clock_offset = self._time - hass.loop.time()
        self._next_block = LONG_AGO
        self._mean_step_s = 0.0
        self._reader = RowConverter(resolved.reading_references, resolved.unit_by_reference)
        self._listener = journal_writer.listen(self._reader.index_by_reference, on_reading)
        self._present = [row._replace(time=self._time) for row in self._listener.take(self._time)]
        self._recognizer: Recognizer
        self._small = self._cancelled = self.caught_up = False

    @property
    def next_time(self) -> float:
        return min(self._recognizer.next_time, self._next_block)

    @property
    def settling_is_due(self) -> bool:
        return self._time >= self._next_block

    @property
    def episodes(self) -> Mapping[str, Episode]:
        return self._recognizer.save_decoder().episodes

    @property
    def probabilities(self) -> Mapping[str, float]:
        return self._recognizer.probabilities

    @property
    def in_gap(self) -> bool:
        return self._recognizer.in_gap

    @property
    def unreadable(self) -> Mapping[int, str]:
        return self._recognizer.unreadable

    def cancel(self) -> None:
        """Stop catching up after the current chunk."""
        self._cancelled = True

    def close(self) -> None:
        self._listener.close()
        self._thread.shutdown(wait=False)

    async def async_catch_up(self, snapshot: Snapshot | None) -> list[EpisodeEvent]:
        """Continue from a snapshot, or warm up without one. Return the net events of the time in between."""
        events = []
        for start, end in await self._async_restore(snapshot):
            async for rows, until in self._journal_writer.async_read_chunks(
                self._reader.index_by_reference, start, end
            ):
                if self._cancelled:
                    return []
                events += await self._async_replay(rows, until)
            if end < self._time:
                self._recognizer.mark_gap(end, end + 1)
        events += await self._async_replay(self._present, self._time)
        self._next_block, self.caught_up = next_block(self._time), True
        return net_events(events)

    async def async_advance(self, correction: Correction | None = None) -> list[EpisodeEvent]:
        """Run up to the present, and then apply the correction."""
        self._time = now()
        readings = self._reader.readings(self._listener.take(self._time))
        self._recognizer.use_zone(dt_util.get_default_time_zone())
        offset_before, self._clock_offset = self._clock_offset, self._time - self._hass.loop.time()
        if abs(jump := self._clock_offset - offset_before) > _CLOCK_JUMP_S:
            LOGGER.warning("The clock jumped by %.0f s; what was under way goes on", jump)
            await self._async_set_clock(self._time - jump)
            readings = [reading._replace(time=self._time) for reading in readings]
        if self._is_quick(readings):
            await self._async_run_on_loop(readings)
        else:
            await self._in_thread(self._run, readings)
        events = self._recognizer.events_before(self._time)
        return events + correction(self._recognizer, self._time) if correction else events

    def use_adapters(self, resolved: ResolvedEntry) -> None:
        """Continue both views with what was learned for the same base model. The next step is brought forward."""
        self._resolved = resolved
        self._recognizer.use_adapters(resolved.model)
        self._recognizer.step_at(now())
        self._timeline_writer.use_adapters(resolved.model)

    async def async_recent_steps(self) -> tuple[ContextBuffer, float]:
        """A copy of the steps that the smoother still needs, and the time up to which they are complete."""

        def copy() -> ContextBuffer:
            self._recognizer.buffer.trim(self._timeline_writer.settled_until)
            return self._recognizer.buffer.copy()

        return await self._in_thread(copy), self._time

    async def async_start_settling(self) -> asyncio.Future[None]:
        """Queue the blocks that are due. The future that is returned tells when they are settled."""
        self._next_block = next_block(self._time)
        return self._timeline_writer.settle(*await self.async_recent_steps())

    async def async_hand_over(self) -> None:
        """Settle every step, because another model takes over."""
        await self._timeline_writer.finish(self._recognizer.buffer, self._time)

    def snapshot(self) -> Snapshot:
        decoder = self._recognizer.save_decoder().without(hidden_activities(self._hass))
        return Snapshot(self._time, decoder, self._resolved.fingerprint)

    async def async_full_snapshot(self) -> Snapshot:
        await self._in_thread(self._recognizer.buffer.trim, self._timeline_writer.settled_until)
        state = await self._in_thread(self._recognizer.save, hidden_activities(self._hass))
        return replace(self.snapshot(), recognizer=await self._in_thread(state.to_dict))

    def _is_quick(self, readings: list[Reading]) -> bool:
        due = min(self._recognizer.next_time, readings[0].time) if readings else self._recognizer.next_time
        few = len(readings) <= _QUICK_READINGS and self._time - due <= _QUICK_BACKLOG_S
        return few and self._small and self._mean_step_s <= _QUICK_S

    async def _async_run_on_loop(self, readings: list[Reading]) -> None:
        recognizer = self._recognizer
        for prediction in self._timed_predictions(readings):
            if recognizer.needs_bilstm(prediction):
                await self._in_thread(recognizer.decode, prediction)
            else:
                recognizer.decode(prediction)

    def _run(self, readings: list[Reading]) -> None:
        for prediction in self._timed_predictions(readings):
            self._recognizer.decode(prediction)

    def _timed_predictions(self, readings: list[Reading]) -> Iterator[Prediction]:
        began = thread_time()
        for prediction in self._recognizer.predict(readings, self._time):
            self._mean_step_s += (thread_time() - began - self._mean_step_s) / 16
            yield prediction
            began = thread_time()

    async def _in_thread[*Arguments, Result](self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
        def limited() -> Result:
            with single_threaded_blas():
                return work(*given)

        return await self._hass.loop.run_in_executor(self._thread, limited)

    async def _async_restore(self, snapshot: Snapshot | None) -> list[Period]:
        """Load the model and the snapshot. Return the periods of the journal that are to be replayed."""
        await self._timeline_writer.load(self._resolved.model)
        same_model = snapshot is not None and snapshot.fingerprint == self._resolved.fingerprint
        warm = await self._in_thread(self._load, snapshot.recognizer if snapshot and same_model else None)
        recognizer, present = self._recognizer, self._time
        times = [
            time
            for time in (self._timeline_writer.settled_until, snapshot.time if snapshot else LONG_AGO)
            if time > LONG_AGO
        ]
        start, reached = min([*times, present]) - WARM_UP_S, max(times, default=present)
        if snapshot:
            recognizer.restore_decoder(snapshot.decoder, present)
            start = min(snapshot.time, present) if warm else start
        if reached > present:  # as on a machine that boots without a clock
            await self._async_set_clock(reached)
            recognizer.restore_decoder(replace(recognizer.save_decoder(), time=present), present)
        if snapshot and not warm:
            recognizer.step_at(present)  # so that a change of settings shows at once
        # The journal can be backfilled only for the last days. Nothing is replayed between the snapshot and those.
        if reached + DAY < (filled_from := present - RECORDER_DAYS * DAY):
            return [(max(start, reached - 2 * WARM_UP_S), reached + DAY), (filled_from, present)]
        return [(max(start, filled_from - 2 * WARM_UP_S), present)]

    def _load(self, saved: Mapping[str, object] | None) -> bool:
        """Return whether the recognizer is warm."""
        manifest = self._resolved.manifest
        self._recognizer = Recognizer(self._resolved.model, dt_util.get_default_time_zone())
        self._small = len(manifest.streams.areas) <= _QUICK_AREAS and manifest.all_channels <= _QUICK_CHANNELS
        if saved:
            self._recognizer.restore(RecognizerState.from_dict(saved))
        return bool(saved)

    async def _async_replay(self, rows: list[JournalRow], until: float) -> list[EpisodeEvent]:
        """Each chunk is settled before the next, so that days of steps do not pile up in memory."""
        events = await self._in_thread(lambda: self._recognizer.run(self._reader.readings(rows), until))
        await self._timeline_writer.settle(self._recognizer.buffer, until)
        await self._in_thread(self._recognizer.buffer.trim, self._timeline_writer.settled_until)
        return events

    async def _async_set_clock(self, was: float) -> None:
        await self._timeline_writer.set_clock(self._recognizer.buffer, was, self._time)
        await self._in_thread(self._recognizer.set_clock, was, self._time)
        self._next_block = next_block(self._time)
