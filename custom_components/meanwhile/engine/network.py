"""The sync-LSTM on the device: its single-step graph, with the state carried from step to step."""

import numpy as np

from .features import MOMENT_FEATURES, Floats
from .runtime import Runner
from .streams import Streams

# The graph takes each under its name, and gives it back as `next_<name>`.
STATES = ("hidden_1", "cell_1", "hidden_2", "cell_2")


class LiveNetwork:
    def __init__(self, runner: Runner, embedding: Floats, streams: Streams, units: int) -> None:
        self._runner = runner
        self._embedding = embedding.astype(np.float32)
        self._streams = streams
        self.state: dict[str, Floats] = {name: np.zeros((len(streams.areas), units), np.float32) for name in STATES}

    def run(self, channels: Floats, moments: Floats) -> Floats:
        """Features [features, steps, channels] and [steps, MOMENT_FEATURES] to chances [steps, 2, activities].

        The chances are that an activity is active, and that its episode is under way (active or paused).
        """
        pooled = self._streams.pool(channels, self._embedding)
        chances = []
        for areas, moment in zip(pooled, moments.reshape(-1, 1, MOMENT_FEATURES), strict=True):
            outputs = self._runner(areas=areas, kinds=self._streams.kinds, moment=moment, **self.state)
            self.state = {name: outputs[f"next_{name}"] for name in STATES}
            chances.append(outputs["chances"])
        return np.concatenate(chances).reshape(len(chances), 2, -1)
