"""A step with carried state, against re-running the last 128 steps as the papers do. Both on the NumPy executor."""

import time
from datetime import UTC
from functools import partial

import numpy as np

from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.features.windows import past_window
from meanwhile.engine.networks.sync_lstm import SyncLstmRunner
from meanwhile.engine.tflite.executor import Executor

WINDOW = 128
_TRIALS = 100
_PACE_S = 0.01


def step_and_window(model, history):
    """The median CPU seconds of each, paced. A step works out its features, and a window is given them."""
    manifest = model.manifest
    readings = history.readings(manifest.keys[: len(manifest.inputs)], history.end)
    index = StepLog.of(Stepper(manifest.inputs, manifest.features, UTC), readings, history.end + 86400).indexed()
    network, streams = model.live.load(Executor), manifest.streams
    carried = SyncLstmRunner(network, streams)

    def step(window):
        carried.run(window.features(manifest.features))

    steps, windows = [], []
    for last in np.linspace(0, len(index.times) - 1, _TRIALS).astype(int):
        features = past_window(index, np.arange(last + 1 - WINDOW, last + 1).clip(0)).features(manifest.features)
        steps.append(_cpu(partial(step, past_window(index, np.array([last])))))
        windows.append(_cpu(partial(SyncLstmRunner(network, streams).run, features)))
    return np.median(steps), np.median(windows)


def _cpu(work):
    time.sleep(_PACE_S)
    began = time.thread_time()
    work()
    return time.thread_time() - began
