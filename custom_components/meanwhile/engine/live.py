"""The sync-LSTM on the device: its single-step graph, with the state carried from step to step."""

import numpy as np

from .features import Floats
from .runtime import Network
from .streams import Streams
from .trail import Replay, Steps
from .views import Features, batches_of, look_back

# The graph takes each under its name, and gives it back as `next_<name>`.
STATES = ("hidden_1", "cell_1", "hidden_2", "cell_2")
_FOLLOWING = [(name, f"next_{name}") for name in STATES]


class LiveNetwork:
    def __init__(self, network: Network, streams: Streams) -> None:
        self._step, self.embedding = network.runners["step"], network.embedding
        self._streams = streams
        blank = np.zeros((len(streams.areas), network.units), np.float32)
        self.state: dict[str, Floats] = dict.fromkeys(STATES, blank)

    def run(self, features: Features) -> Floats:
        """Logits [steps, 2, activities]: that an activity is active, and that its episode is under way."""
        pooled = self._streams.pool(features.channels, self.embedding)
        return np.concatenate([self.step(*step) for step in zip(pooled, features.moments[:, None], strict=True)])

    def step(self, areas: Floats, moment: Floats) -> Floats:
        """Pooled features [areas, width] and [1, moment features] to logits [1, 2, activities]."""
        outputs = self._step(areas=areas, kinds=self._streams.kinds, moment=moment, **self.state)
        self.state = {name: outputs[following] for name, following in _FOLLOWING}
        return outputs["logits"].reshape(1, 2, -1)


def live_logits(network: Network, streams: Streams, replay: Replay, steps: Steps) -> Floats:
    """For consecutive steps of a replay, from a blank state."""
    live, batches = LiveNetwork(network, streams), batches_of(steps, len(network.embedding))
    return np.concatenate([live.run(look_back(replay, batch).features(replay.settings)) for batch in batches])
