"""Gathers the channels of a home into one stream per area."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .cues import cue_of
from .features import Floats
from .inputs import Input
from .roles import AREA_KINDS, area_kind
from .words import plain


class Streams:
    """Which area each channel belongs to. Inputs with no area share a stream.

    An input that says which room somebody is in has a channel in each of those rooms.
    """

    def __init__(self, inputs: Sequence[Input]) -> None:
        spellings = {plain(source.area): source.area for source in inputs}
        self.channel_inputs = [
            replace(source, area=spellings.get(state, state.capitalize())) if source.role == "room" else source
            for source in inputs
            for state in source.states or [plain(source.area)]
        ]
        channel_areas = [source.area for source in self.channel_inputs]
        self.areas = sorted({*channel_areas})
        self.cues = [cue_of(source.role, source.area) for source in self.channel_inputs]
        # [areas, channels] and [areas, area kinds], both one-hot.
        self.members: Floats = np.equal.outer(self.areas, channel_areas).astype(np.float32)
        self.kinds: Floats = np.equal.outer([area_kind(area) for area in self.areas], AREA_KINDS).astype(np.float32)

    def pool(self, features: Floats, embedding: Floats) -> Floats:
        """Features [features, steps, channels] through [channels, features, width] to [steps, areas, width]."""
        embedded = np.ascontiguousarray(features.transpose(2, 1, 0)) @ embedding
        pooled: Floats = self.members @ embedded.transpose(1, 0, 2)
        return pooled
