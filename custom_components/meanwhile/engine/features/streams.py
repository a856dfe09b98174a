"""Groups a home's channels into one stream per area."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats
from ..inputs.cues import cue_of
from ..inputs.input import Input
from ..inputs.roles import AREA_KINDS, area_kind
from ..inputs.vocabulary import normalize_name


class Streams:
    """The area of each channel. Inputs with no area share a stream, and a room tracker has a channel in each room.

    `area_kinds` are the columns of the network's one-hot input, as the model file lists them.
    """

    def __init__(self, inputs: Sequence[Input], area_kinds: Sequence[str] = AREA_KINDS) -> None:
        spellings = {normalize_name(source.area): source.area for source in inputs}
        self.channel_inputs = [
            replace(source, area=spellings.get(state, state.capitalize())) if source.role == "room" else source
            for source in inputs
            for state in source.states or [normalize_name(source.area)]
        ]
        channel_areas = [source.area for source in self.channel_inputs]
        self.areas = sorted({*channel_areas})
        self.cues = [cue_of(source.role, source.area) for source in self.channel_inputs]
        kinds = [kind if kind in area_kinds else "other" for kind in map(area_kind, self.areas)]
        # [areas, channels] and [areas, area kinds], both one-hot.
        self.members: Floats = np.equal.outer(self.areas, channel_areas).astype(np.float32)
        self.kinds: Floats = np.equal.outer(kinds, area_kinds).astype(np.float32)

    def pool(self, features: Floats, embedding: Floats) -> Floats:
        """Embed each channel, and sum over each area's channels.

        [features, steps, channels] and [channels, features, width] to [steps, areas, width].
        """
        embedded = np.ascontiguousarray(features.T) @ embedding
        pooled: Floats = self.members.dot(embedded.reshape(len(embedded), -1))
        return pooled.reshape(len(pooled), *embedded.shape[1:]).transpose(1, 0, 2)
