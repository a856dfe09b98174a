"""Keeps recognition running: starts a runner, replaces it when the model changes or it fails, and stops it."""

import asyncio
import math
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.start import async_at_started

from ..config.entry import ResolvedEntry, async_resolve_entry
from ..config.issues import STOPPED, async_create_issue, async_delete_issue
from ..const import LOGGER
from ..engine.core.times import NEVER
from ..engine.decoding.episodes import EpisodeEvent
from ..storage.snapshot import SnapshotStore
from ..storage.timeline import Timeline
from .clock import now
from .learning.learner import Learner
from .live_state import SIGNAL_ADAPTERS, SIGNAL_TIMELINE, LiveState, Status
from .recording.journal_writer import JournalWriter
from .runner import Correction, Runner
from .scheduler import STALLED_S, Scheduler
from .timeline_writer import TimelineWriter

_RETRY_S = 60
_SWITCH_PATIENCE_S = 20  # a proxy in front of Home Assistant may end a longer request


class Coordinator:
    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        live: LiveState,
        journal_writer: JournalWriter,
        timeline: Timeline,
        learner: Learner,
    ) -> None:
        self._hass, self._entry, self._live, self._journal_writer = hass, entry, live, journal_writer
        self._learner = learner
        self._snapshots = SnapshotStore(hass)
        self._timeline_writer = TimelineWriter(hass, timeline)
        self._scheduler = Scheduler(hass, lambda: entry.async_create_task(hass, self._advance(), "step"), self._stalled)
        self._runner: Runner | None = None
        self._live_lock = asyncio.Lock()  # held while the runner is used
        self._entry_lock = asyncio.Lock()  # changes of the entry are applied one at a time
        self._switch_lock = asyncio.Lock()  # and so are changes of what runs
        self._unreadable_logged: set[str] = set()
        self._stopped = False

    async def async_restore(self) -> None:
        self._live.resolved = await self._learner.async_restore(lambda: self._shielded(self._switch()))
        if snapshot := await self._snapshots.async_load():
            self._live.restore(snapshot.decoder.episodes)

    @callback
    def async_start(self) -> None:
        """Begin once Home Assistant has started, so that automations hear what happened while it was down."""

        async def warm_up() -> None:
            await self._advance()
            self._learner.async_check()

        @callback
        def start(hass: HomeAssistant) -> None:
            self._scheduler.watch(self._entry.async_create_background_task(hass, warm_up(), "warm up"))

        self._entry.async_on_unload(async_at_started(self._hass, start))
        self._entry.async_on_unload(self._hass.async_add_shutdown_job(HassJob(self.async_stop)))

    async def async_stop(self) -> None:
        self._stopped = True
        if self._runner:
            self._runner.cancel()
        self._journal_writer.cancel()
        await self._learner.async_stop()
        async with self._live_lock:
            await self._save_and_close_runner()
        await self._timeline_writer.async_close()
        await self._journal_writer.async_finish()

    async def async_force_start(self, activity: str, duration: float) -> None:
        await self._shielded(self._advance(lambda recognizer, time: recognizer.force_start(activity, time, duration)))

    async def async_force_stop(self, activity: str) -> None:
        await self._shielded(self._advance(lambda recognizer, time: recognizer.force_stop(activity, time)))

    def forced_since(self, activity: str) -> float | None:
        """When `start` was called for the activity, if that still holds."""
        snapshot = self._snapshots.latest
        override = snapshot.decoder.overrides.get(activity) if snapshot else None
        return override.since if override and override.active and override.until > now() else None

    async def async_update_entry(self, data: Mapping[str, Any]) -> None:
        """Return once the new model runs, or has been waiting a while for the labels to be learned.

        The data may be unchanged, if a damaged model was uploaded again.
        """
        self._hass.config_entries.async_update_entry(self._entry, data=data)
        await self._shielded(self._apply_entry(_SWITCH_PATIENCE_S))

    async def async_apply_entry(self) -> None:
        """Switch to the entry's present model, inputs and overrides. Episodes under way continue."""
        await self._shielded(self._apply_entry())

    async def async_settled_events(self, start: float, end: float) -> list[EpisodeEvent]:
        """The events of the settled episodes around this period. Those of the last hour may still change."""
        queued = await self._shielded(self._queue_read(start, end))
        return await queued if queued else []

    def _shielded[Result](self, work: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
        """Finish the work even if its caller is cancelled. Otherwise the lock would be freed under a thread."""
        return asyncio.shield(self._entry.async_create_task(self._hass, work))

    async def _apply_entry(self, patience: float | None = None) -> None:
        async with self._entry_lock:
            resolved = await async_resolve_entry(self._hass, self._entry)
            # The old model keeps running while a new input's history is read from the recorder.
            await self._journal_writer.async_record(resolved, self._last_running)
            self._learner.async_follow(resolved)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._learner.async_wait_until_ready()
        await self._switch()

    async def _switch(self) -> None:
        """Run what the learner has ready. Other adapters take over between two steps, and a base model warms up."""
        async with self._switch_lock:
            if self._stopped or (resolved := self._learner.model_to_run) is None:
                return
            if resolved.fingerprint == self._live.resolved.fingerprint:
                await self._swap_adapters(resolved)
            elif await self._retire_runner_for(resolved):
                await self._advance()
                self._live.end_model_change()

    async def _swap_adapters(self, resolved: ResolvedEntry) -> None:
        async with self._live_lock:
            before, self._live.resolved = self._live.resolved, resolved
            if resolved.learned is before.learned:
                return
            if self._runner and self._runner.caught_up:
                self._runner.use_adapters(resolved)
                self._wake_at(self._runner.next_time)
        async_dispatcher_send(self._hass, SIGNAL_ADAPTERS)

    async def _queue_read(self, start: float, end: float) -> asyncio.Future[list[EpisodeEvent]] | None:
        """The live lock is held only while the recent steps are copied."""
        async with self._live_lock:
            if self._stopped:
                return None
            recent = await self._runner.async_recent_steps() if self._runner and self._runner.caught_up else None
            return self._timeline_writer.events(start, end, recent)

    @property
    def _last_running(self) -> float:
        return self._snapshots.latest.time if self._snapshots.latest else 0

    async def _advance(self, correction: Correction | None = None) -> None:
        async with self._live_lock:
            if self._stopped:
                return
            self._scheduler.cancel()
            try:
                self._wake_at(await self._run_to_now(correction))
            except Exception:
                self._fail()

    async def _run_to_now(self, correction: Correction | None) -> float:
        """Return the time of the next thing to do."""
        events, starting = [], self._runner is None
        if self._runner is None:
            if not self._journal_writer.is_recording:
                await self._journal_writer.async_record(self._live.resolved, self._last_running)
            if self._stopped:
                return NEVER
            self._runner = Runner(
                self._hass, self._live.resolved, self._journal_writer, self._timeline_writer, self._on_reading
            )
            events = await self._runner.async_catch_up(self._snapshots.latest)
        if not (runner := self._runner).caught_up:
            return NEVER
        events += await runner.async_advance(correction)
        if events or correction or starting:
            self._snapshots.save_soon(runner.snapshot())
        if self._live.status is Status.FAILED:
            self._live.recover(runner.episodes)
        self._live.publish(events, runner.probabilities, in_gap=runner.in_gap)
        self._log_unreadable(runner.unreadable)
        if starting:
            async_delete_issue(self._hass, STOPPED)
            async_dispatcher_send(self._hass, SIGNAL_TIMELINE)
        if runner.settling_is_due:
            settling = self._watch_settling(runner, await runner.async_start_settling())
            self._entry.async_create_background_task(self._hass, settling, "settle")
        return runner.next_time

    async def _watch_settling(self, runner: Runner, settled: asyncio.Future[None]) -> None:
        try:
            await asyncio.shield(settled)
        except Exception:
            async with self._live_lock:
                if runner is self._runner:
                    self._fail()
        else:
            async_dispatcher_send(self._hass, SIGNAL_TIMELINE)

    def _fail(self) -> None:
        """Log the exception that is being handled, and try again with a new runner."""
        if self._live.status is Status.FAILED:  # one failure that the next try mends is not worth a repair
            async_create_issue(self._hass, STOPPED)
        else:
            LOGGER.exception("Recognition stopped, and is tried again every minute")
        self._close_runner()
        self._live.set_status(Status.FAILED)
        # The saved state may be the cause, and a warm-up can replace it.
        self._wake_at(now() + (1 if self._snapshots.discard_recognizer_state() else _RETRY_S))

    @callback
    def _stalled(self) -> None:
        if self._live.status is not Status.FAILED:
            LOGGER.warning("Recognition is %d s behind, so the entities are unavailable until it is back", STALLED_S)
        self._live.set_status(Status.FAILED)

    async def _retire_runner_for(self, resolved: ResolvedEntry) -> bool:
        """Return whether a new runner is needed."""
        async with self._live_lock:
            if self._stopped:
                return False
            if self._runner and self._runner.caught_up:
                await self._runner.async_hand_over()
            await self._save_and_close_runner()
            self._live.begin_model_change(resolved)
            return True

    async def _save_and_close_runner(self) -> None:
        if self._runner and self._runner.caught_up:
            self._snapshots.latest = await self._runner.async_full_snapshot()
        self._close_runner()
        await self._snapshots.async_save()

    def _close_runner(self) -> None:
        self._scheduler.cancel()
        if self._runner:
            self._runner.close()
        self._runner, self._live.probabilities = None, {}

    @callback
    def _on_reading(self, time: float) -> None:
        # Catching up ends with a step anyway. If it fails, a wake-up from here would retry without a pause.
        if self._runner and self._runner.caught_up:
            self._wake_at(math.ceil(time))

    def _wake_at(self, time: float) -> None:
        if not self._stopped:
            self._scheduler.wake_at(time)

    def _log_unreadable(self, states: Mapping[int, str]) -> None:
        for number, state in states.items():
            source = self._live.resolved.manifest.all_inputs[number]
            if source.key not in self._unreadable_logged:
                self._unreadable_logged.add(source.key)
                LOGGER.warning("%s reported %r, which cannot be read and counts as unavailable", source.name, state)
