"""A step with carried state, against re-running the last 128 steps as the papers do. Both on the NumPy executor."""

import time
from datetime import UTC
from functools import partial

import numpy as np

from meanwhile.engine.executor import Executor
from meanwhile.engine.features import plan_channel_features, plan_moment_features
from meanwhile.engine.live import LiveNetwork
from meanwhile.engine.plan import Plan
from meanwhile.engine.steps import Stepper
from meanwhile.engine.streams import Streams
from meanwhile.engine.trail import Trail
from meanwhile.engine.views import look_back

WINDOW = 128
_TRIALS = 100
_PACE_S = 0.01


def step_and_window(model, history):
    """The median CPU seconds of each, paced. A step works out its features, and a window is given them."""
    manifest = model.manifest
    readings = history.readings(manifest.entity_ids[: len(manifest.inputs)], history.end)
    replay = Trail.of(Stepper(manifest.inputs, manifest.features, UTC), readings, history.end + 86400).replay()
    network, streams = model.live.load(Executor), Streams(manifest.inputs)
    # A step, laid out as the recognizer lays it out.
    plan, carried, (traces, moment) = Plan(), LiveNetwork(network, streams), look_back(replay, np.array([0]))
    areas = streams.plan_pooling(
        plan, plan_channel_features(plan, traces, moment, manifest.features), network.embedding
    )
    moment_features = plan_moment_features(plan, moment)

    def step():
        plan.run()
        carried.step(areas[0], moment_features)

    steps, windows = [], []
    for last in np.linspace(0, len(replay.times) - 1, _TRIALS).astype(int):
        traces[...], moment[...] = look_back(replay, np.array([last]))
        features = look_back(replay, np.arange(last + 1 - WINDOW, last + 1).clip(0)).features(manifest.features)
        steps.append(_cpu(step))
        windows.append(_cpu(partial(LiveNetwork(network, streams).run, features)))
    return np.median(steps), np.median(windows)


def _cpu(work):
    time.sleep(_PACE_S)
    began = time.thread_time()
    work()
    return time.thread_time() - began
