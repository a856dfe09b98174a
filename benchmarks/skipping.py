"""An event loop whose clock skips the waits, so that a day passes in a minute and every timer still fires.

Each wait is cut short, not left out: code that runs back to back finds warm caches, and seems twice as fast.
"""

import asyncio
import selectors
import time
from datetime import UTC, datetime

from homeassistant.util import dt as dt_util


class SkippingLoop(asyncio.SelectorEventLoop):
    """It sets the process's clock to `start`, so make it before importing the rest of Home Assistant.

    No wait lasts longer than `pace` seconds, unless a job is in the executor.
    """

    def __init__(self, start, pace):
        super().__init__(_Selector(self))
        self.pace, self.jobs, self.skipped = pace, 0, 0.0
        ahead = start - time.monotonic()
        time.time = lambda: time.monotonic() + self.skipped + ahead
        dt_util.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)

    def time(self):
        return time.monotonic() + self.skipped

    def run_in_executor(self, executor, func, *args):
        job = super().run_in_executor(executor, func, *args)
        self.jobs += 1
        job.add_done_callback(self._job_done)
        return job

    def _job_done(self, _job):
        self.jobs -= 1


class _Selector(selectors.DefaultSelector):
    def __init__(self, loop):
        super().__init__()
        self._loop = loop

    def select(self, timeout=None):
        loop = self._loop
        if timeout and timeout > loop.pace and not loop.jobs:
            loop.skipped += timeout - loop.pace
            timeout = loop.pace
        return super().select(timeout)
