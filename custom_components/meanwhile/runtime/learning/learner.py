"""Decides when to learn, runs the job in a thread of its own, and knows what is to run as a result."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.event import async_call_later
from homeassistant.util import dt as dt_util
from homeassistant.util.file import WriteError
from homeassistant.util.signal_type import SignalType

from ...config.entry import ResolvedEntry
from ...config.issues import CANNOT_LEARN, async_create_issue, async_delete_issue
from ...config.privacy import hidden_activities
from ...const import DOMAIN, LOGGER
from ...engine.core.times import HOUR, NEVER
from ...storage.database import STORAGE_ERRORS
from ...storage.day_cache import DayCache
from ...storage.journal import SIGNAL_JOURNAL, Journal
from ...storage.labels import SIGNAL_LABELS, SIGNAL_USER_LABELS, LabelStore
from ...storage.learned import Learned, delete_learned, read_learned, write_learned
from ..clock import now
from ..recording.journal_writer import JournalWriter
from .job import run_plan
from .plan import Plan, make_plan

SIGNAL_LEARNING: SignalType[()] = SignalType(f"{DOMAIN}_learning")  # `is_learning` or `failure` has changed

_DEBOUNCE_S = 1
_RETRY_S = HOUR
# A busy sure sign makes a label every few minutes, and must not keep a small machine fitting all day.
_UNASKED_FITS_PER_HOUR = 6


class _InterruptedError(Exception):
    """What is being learned is out of date, or Meanwhile is stopping."""


class Learner:
    """One job runs at a time. Each reads everything afresh, so any number of changes need only one more job."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        resolved: ResolvedEntry,
        journal: Journal,
        journal_writer: JournalWriter,
        labels: LabelStore,
    ) -> None:
        self._hass, self._entry, self._resolved = hass, entry, resolved
        self._journal, self._journal_writer, self._labels, self._cache = journal, journal_writer, labels, DayCache(hass)
        self._on_result: Callable[[], Awaitable[None]]
        self._learned: Learned | None = None
        self._key = ""  # of the last plan that was carried out
        self._ready = asyncio.Event()  # clear while `model_to_run` is None
        self._ready.set()
        self._task: asyncio.Task[None] | None = None
        self._interrupt = threading.Event()
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._wake_time = NEVER  # on the event loop's clock, which never jumps
        self._unasked_fits = deque([-NEVER] * _UNASKED_FITS_PER_HOUR, _UNASKED_FITS_PER_HOUR)  # when they began
        self._due = self._stopped = False
        self.is_learning = False
        self.failure: str | None = None

    @property
    def model_to_run(self) -> ResolvedEntry | None:
        """The entry's model with what was learned. None while that has to be learned anew for another base model.

        The old model then runs on. The new one alone would bring back corrected mistakes, and end taught activities.
        """
        if not (self._resolved.learns and self._learned):
            return self._resolved
        return replace(self._resolved, learned=self._learned) if self._resolved.can_use(self._learned) else None

    async def async_restore(self, on_result: Callable[[], Awaitable[None]]) -> ResolvedEntry:
        """Return the model to begin with. `on_result` is called whenever `model_to_run` may have changed."""
        self._on_result = on_result
        learned = await self._hass.async_add_executor_job(read_learned, self._hass)
        if learned and self._resolved.can_use(learned):
            self._learned, self._key = learned, learned.key
        for stop_listening in (
            async_dispatcher_connect(self._hass, SIGNAL_USER_LABELS, self._on_user_labels),
            async_dispatcher_connect(self._hass, SIGNAL_LABELS, self._on_labels),
            async_dispatcher_connect(self._hass, SIGNAL_JOURNAL, self.async_check),
            self._hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, self.async_check),  # the time zone
        ):
            self._entry.async_on_unload(stop_listening)
        return self.model_to_run or self._resolved

    @callback
    def async_follow(self, resolved: ResolvedEntry) -> None:
        """Learn for this base model from now on."""
        if (resolved.fingerprint, resolved.learns) != (self._resolved.fingerprint, self._resolved.learns):
            self._interrupt.set()
            self.async_check()
        self._resolved = resolved
        self._update_ready()

    @callback
    def async_check(self, _cause: Any = None) -> None:
        """Learn now if anything has changed, or else after the job that is running."""
        self._due = True
        if not (self._stopped or (self._task and not self._task.done())):
            self._task = self._entry.async_create_background_task(self._hass, self._run(), "learn", eager_start=False)

    async def async_wait_until_ready(self) -> None:
        await self._ready.wait()

    async def async_stop(self) -> None:
        """Return once the thread has stopped, so that nothing is written afterwards."""
        self._stopped = True
        self._interrupt.set()
        self._clear_timer()
        self._update_ready()
        if self._task:
            await asyncio.wait([self._task])

    @callback
    def _on_user_labels(self) -> None:
        if self._resolved.learns:
            self._interrupt.set()
            self._wake_in(_DEBOUNCE_S)
            self._report(is_learning=True, failure=self.failure)

    @callback
    def _on_labels(self) -> None:
        if self._resolved.learns:
            self._wake_in(max(_DEBOUNCE_S, self._unasked_fits[0] + HOUR - self._hass.loop.time()))

    async def _run(self) -> None:
        while self._due and not self._stopped:
            self._due, self._interrupt = False, threading.Event()
            self._clear_timer()
            thread = ThreadPoolExecutor(1, f"{DOMAIN}_learning")  # a new one, because a thread keeps its memory
            failure = None
            try:
                await self._learn(thread)
            except _InterruptedError:
                continue  # whatever interrupted it has asked for another job
            except Exception as error:
                failure = self._fail(error)
            else:
                async_delete_issue(self._hass, CANNOT_LEARN)
            finally:
                thread.shutdown(wait=False)
            self._update_ready()
            await self._on_result()
            self._report(is_learning=self._interrupt.is_set(), failure=failure)

    async def _learn(self, thread: ThreadPoolExecutor) -> None:
        resolved, in_thread = self._resolved, partial(self._hass.loop.run_in_executor, thread)
        if labels := await in_thread(self._labels.teaching) if resolved.learns else []:
            await self._journal_writer.async_flush(wait=True)
        hidden, zone = hidden_activities(self._hass), dt_util.get_default_time_zone()
        plan = await in_thread(make_plan, resolved, labels, self._journal, hidden, zone, now())
        self._checkpoint()
        if plan.next_label_end < NEVER:
            self._wake_in(plan.next_label_end - now() + _DEBOUNCE_S)
        if plan.key != self._key or self.model_to_run is None:
            if plan.labels and not self.is_learning:
                self._unasked_fits.append(self._hass.loop.time())
                self._report(is_learning=True, failure=self.failure)
            self._learned, self._key = await in_thread(self._fit_and_store, plan), plan.key

    def _fit_and_store(self, plan: Plan) -> Learned | None:
        """Blocks."""
        self._cache.keep_only(plan.cache_names.values())
        if plan.labels and (learned := run_plan(plan, self._journal, self._cache, self._checkpoint)):
            with suppress(WriteError):  # Home Assistant has logged it, and the next start learns it again
                write_learned(self._hass, learned)
            return learned
        delete_learned(self._hass)
        return None

    def _checkpoint(self) -> None:
        if self._interrupt.is_set():
            raise _InterruptedError

    def _fail(self, error: Exception) -> str:
        """What was learned before stays in force, unless it holds up another base model."""
        cause = str(error) or type(error).__name__
        if not isinstance(error, STORAGE_ERRORS):  # a database reports its own failures
            async_create_issue(self._hass, CANNOT_LEARN, {"cause": cause})
        if self.failure is None:
            LOGGER.exception("Learning failed, and is tried again every hour. Recognition goes on")
        if self.model_to_run is None:
            self._learned, self._key = None, ""
        self._wake_in(_RETRY_S)
        return cause

    def _report(self, *, is_learning: bool, failure: str | None) -> None:
        if (is_learning, failure) != (self.is_learning, self.failure):
            self.is_learning, self.failure = is_learning, failure
            async_dispatcher_send(self._hass, SIGNAL_LEARNING)

    def _update_ready(self) -> None:
        if self._stopped or self.model_to_run:
            self._ready.set()
        else:
            self._ready.clear()

    def _wake_in(self, seconds: float) -> None:
        """Check after that time, unless an earlier check is set."""
        if (time := self._hass.loop.time() + seconds) < self._wake_time and not self._stopped:
            self._clear_timer()
            self._wake_time, self._cancel_timer = time, async_call_later(self._hass, seconds, self._on_timer)

    @callback
    def _on_timer(self, _time: datetime) -> None:
        self._clear_timer()
        self.async_check()

    def _clear_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
        self._wake_time, self._cancel_timer = NEVER, None
