"""A history run through the engine's stepper once, kept so that any step can be looked up."""

from array import array
from collections.abc import Sequence
from datetime import tzinfo

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine.features import TIME, FeatureSettings, Floats
from meanwhile.engine.inputs import Input
from meanwhile.engine.steps import Stepper

from ..files.history import History

Steps = NDArray[np.int64]


class Replay:
    """Keeps a trace only where it was rewritten, so memory grows with the changes and not with steps times inputs."""

    def __init__(
        self, history: History, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo, until: float
    ) -> None:
        stepper = Stepper(inputs, settings, zone)
        channels, width = stepper.traces.shape
        stepper.touched.update(range(channels))
        moments, traces, places = array("d"), array("d"), array("q")
        for step, moment in enumerate(stepper.run(history.readings(inputs, until), until)):
            moments.extend(moment)
            for channel in stepper.touched:
                traces.frombytes(stepper.traces[channel].tobytes())
                places.append(channel << 32 | step)
            stepper.touched.clear()
        order = np.argsort(places)
        self.settings = settings
        self.moments: Floats = np.asarray(moments).reshape(-1, 5)
        self.times: Floats = self.moments[:, TIME].copy()
        self._traces = np.asarray(traces).reshape(-1, width)[order]
        self._places = np.asarray(places)[order]
        self._channels = np.arange(channels)[:, None] << 32

    def traces(self, steps: Steps) -> Floats:
        """[steps, channels, trace]"""
        rows = np.searchsorted(self._places, self._channels | steps, "right") - 1
        return self._traces.take(rows.T, axis=0)
