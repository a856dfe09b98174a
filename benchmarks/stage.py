"""Plays changes through Home Assistant's state machine, in a process of its own, and says what that cost.

Home Assistant runs without LiteRT, as on Home Assistant OS, and with NumPy loaded, as `default_config` has it.
"""

import asyncio
import gc
import hashlib
import logging
import math
import multiprocessing
import subprocess
import sys
import tempfile
import time
from array import array
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import AsyncMock, patch

import numpy  # noqa: F401
import psutil
from skipping import SkippingLoop

from meanwhile.trainer.demo_server.server import free_port, write_config

_NEEDED = "http", "automation", "blueprint", "file_upload", "binary_sensor", "calendar", "event", "sensor", "frontend"
_SETTING_UP_S = 600
_STEP_S = 0.1  # what the loop does this soon after a change's second is put down to that change
_RESOLUTION_S = 1e-5
_DAY = 86400


class Scene(NamedTuple):
    """`rows` are (time, entity id, state), in order. Those up to `start` are the states that it begins with.

    With neither `model`, a model file's content, nor `bayesian`, those sensors' configuration, it is idle.
    """

    rows: list
    attributes: dict
    start: float
    end: float
    pace: float
    model: bytes = b""
    bayesian: list = ()
    recorder: bool = False
    live_only: bool = False  # no settling and no journal
    timed: bool = False  # note each change's time on the loop, and each event


class Cost(NamedTuple):
    """Seconds of `cpu`, for all threads, and the bytes of `memory` in use at the end of each day.

    If the scene was timed: the loop's CPU seconds `on_loop` for each change, how `late` each change was taken up, and
    the `events` as (activity, change, time, seconds after the end of its second).
    """

    cpu: float
    memory: list
    on_loop: list
    late: list
    events: list


def play(*scenes):
    """Side by side, so that whatever else the machine does weighs on all alike."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(len(scenes), context) as pool:
        return list(pool.map(partial(_play, manager.Barrier(len(scenes), timeout=_SETTING_UP_S)), scenes))


def _play(barrier, scene):
    sys.modules["ai_edge_litert"] = None
    logging.basicConfig(level=logging.ERROR)
    loop = SkippingLoop(scene.start - _SETTING_UP_S, math.inf)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as patches:
        write_config(Path(folder), free_port(), {})
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)  # as after its first start
        if scene.model:
            Path(folder, "meanwhile/models").mkdir(parents=True)
            Path(folder, "meanwhile/models", _name_of(scene.model)).write_bytes(scene.model)
        return loop.run_until_complete(_perform(scene, Path(folder), patches, barrier))


def _name_of(model):
    return f"{hashlib.sha256(model).hexdigest()[:16]}.meanwhile"


async def _perform(scene, folder, patches, barrier):
    hass = await _home_assistant(folder, scene.recorder)
    for at, entity_id, state in scene.rows:
        if at <= scene.start:
            hass.states.async_set(entity_id, state, scene.attributes[entity_id], timestamp=min(at, time.time()))
    if scene.bayesian:
        await _set_up_bayesian(hass, scene.bayesian)
    if scene.model:
        await _set_up_meanwhile(hass, scene, patches)
    await hass.async_add_executor_job(barrier.wait)
    hass.loop.pace = scene.pace
    await asyncio.sleep(scene.start - time.time())
    cost = await _Player(hass, scene).play()
    await hass.async_stop(force=True)
    return cost


async def _home_assistant(folder, recorder):
    from homeassistant import auth, bootstrap, config_entries, core, loader, setup  # noqa: PLC0415
    from homeassistant.helpers.recorder import async_initialize_recorder  # noqa: PLC0415

    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    for domain in ("homeassistant", *_NEEDED):
        assert await setup.async_setup_component(hass, domain, {}), domain
    if recorder:
        async_initialize_recorder(hass)
        assert await setup.async_setup_component(hass, "recorder", {"recorder": {"auto_purge": False}})
    await hass.async_start()
    return hass


async def _set_up_bayesian(hass, sensors):
    from homeassistant.components.bayesian.binary_sensor import PLATFORM_SCHEMA  # noqa: PLC0415
    from homeassistant.components.binary_sensor import DATA_COMPONENT  # noqa: PLC0415

    for sensor in sensors:
        await hass.data[DATA_COMPONENT].async_setup_platform("bayesian", PLATFORM_SCHEMA(sensor))
    await hass.async_block_till_done()
    assert all(hass.states.get(f"binary_sensor.{sensor['name']}") for sensor in sensors)


async def _set_up_meanwhile(hass, scene, patches):
    """From an entry, as after a restart."""
    from homeassistant.config_entries import ConfigEntry  # noqa: PLC0415

    from custom_components.meanwhile.engine.tflite.runtime import best_runtime  # noqa: PLC0415

    if scene.live_only:
        from custom_components.meanwhile.runtime.recording import journal_writer  # noqa: PLC0415
        from custom_components.meanwhile.runtime.timeline_writer import TimelineWriter  # noqa: PLC0415

        def skip(timeline_writer, _buffer, now):
            timeline_writer.settled_until = now
            return hass.async_create_task(asyncio.sleep(0))

        patches.enter_context(patch.object(TimelineWriter, "settle", skip))
        patches.enter_context(patch.object(journal_writer.JournalWriter, "async_record", AsyncMock()))
    entry = ConfigEntry(
        domain="meanwhile",
        title="Meanwhile",
        data={"model": _name_of(scene.model), "references": {key: key for key in scene.attributes}},
        source="user",
        version=1,
        minor_version=1,
        options={},
        unique_id=None,
        discovery_keys={},
        subentries_data=(),
    )
    await hass.config_entries.async_add(entry)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert entry.runtime_data.resolved.model_file == _name_of(scene.model)
    assert best_runtime().__name__ == "Executor"


class _Player:
    def __init__(self, hass, scene):
        self._hass, self._scene = hass, scene
        self._rows = (row for row in scene.rows if scene.start < row[0] < scene.end)
        self._on_loop, self._late, self._events = array("d"), array("d"), []
        self._second = None  # the loop's CPU time at its first change, and how many changes it has

    async def play(self):
        hass, scene, memory = self._hass, self._scene, []
        if scene.timed and scene.model:
            from homeassistant.core import callback  # noqa: PLC0415
            from homeassistant.helpers.dispatcher import async_dispatcher_connect  # noqa: PLC0415

            from custom_components.meanwhile.runtime.live_state import SIGNAL_EVENT  # noqa: PLC0415

            async_dispatcher_connect(hass, SIGNAL_EVENT, callback(partial(self._announced)))
        cpu = 0.0
        self._change(next(self._rows, None))
        while time.time() < scene.end:
            began = time.process_time()
            await asyncio.sleep(min(scene.end - time.time(), _DAY))
            cpu += time.process_time() - began
            gc.collect()
            memory.append(psutil.Process().memory_info().rss)
        assert all(
            entry.runtime_data.live.status == "running" for entry in hass.config_entries.async_entries("meanwhile")
        )
        return Cost(cpu, memory, list(self._on_loop), list(self._late), self._events)

    def _change(self, row):
        while row and row[0] <= time.time():
            at, entity_id, state = row
            if self._scene.timed:
                self._time_change(at)
            self._hass.states.async_set(entity_id, state, self._scene.attributes[entity_id], timestamp=at)
            row = next(self._rows, None)
        if row:
            self._hass.loop.call_later(row[0] - time.time() + _RESOLUTION_S, self._change, row)

    def _time_change(self, at):
        self._late.append(time.time() - at)
        if self._second and self._second[0] != math.ceil(at):
            self._time_second(self._second)
        if not self._second:
            self._second = [math.ceil(at), time.thread_time(), 0]
            self._hass.loop.call_later(math.ceil(at) + _STEP_S - time.time(), self._time_second, self._second)
        self._second[2] += 1

    def _time_second(self, second):
        """The changes of one second share its step."""
        if second is self._second:
            _, began, changes = second
            self._on_loop.extend([(time.thread_time() - began) / changes] * changes)
            self._second = None

    def _announced(self, event):
        """The entities' states have been written by now."""
        self._events.append((event.episode.activity, event.type.value, event.time, time.time() - event.time))
