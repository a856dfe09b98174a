"""Runs the sync-LSTM: one graph for a single step, with its state carried from step to step."""

import numpy as np

from ..core.arrays import Floats, Indices
from ..features.step_log import StepIndex
from ..features.streams import Streams
from ..features.windows import Features, batches_of, past_window
from ..tflite.runtime import Network

# The graph takes each under its name, and returns it as `next_<name>`.
STATES = ("hidden_1", "cell_1", "hidden_2", "cell_2")
_NEXT_STATES = [(name, f"next_{name}") for name in STATES]


class SyncLstmRunner:
    def __init__(self, network: Network, streams: Streams) -> None:
        self._graph, self._embedding = network.runners["step"], network.embedding
        self._streams = streams
        blank = np.zeros((len(streams), network.units), np.float32)
        self.state: dict[str, Floats] = dict.fromkeys(STATES, blank)

    def run(self, features: Features) -> Floats:
        """Logits [steps, 2, outputs]: that an activity is active, and that its episode is under way."""
        channels = features.channels[..., : len(self._embedding)]  # without those of extra inputs
        pooled, logits = self._streams.pool(channels, self._embedding), []
        for areas, context in zip(pooled, features.moments[:, None], strict=True):
            outputs = self._graph(areas=areas, kinds=self._streams.kinds, moment=context, **self.state)
            self.state = {name: outputs[next_name] for name, next_name in _NEXT_STATES}
            logits.append(outputs["logits"])
        return np.concatenate(logits).reshape(len(logits), 2, -1)


def run_sync_lstm(network: Network, streams: Streams, index: StepIndex, steps: Indices) -> Floats:
    """The logits for consecutive steps, starting from a blank state."""
    runner, batches = SyncLstmRunner(network, streams), batches_of(steps, len(network.embedding))
    return np.concatenate([runner.run(past_window(index, batch).features(index.settings)) for batch in batches])
