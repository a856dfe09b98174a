"""Gathers the channels of a home into one stream per area."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .cues import cue_of
from .features import Floats
from .inputs import Input
from .plan import Plan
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
        pooled = self.plan_pooling(plan := Plan(), features, embedding)
        plan.run()
        return pooled

    def plan_pooling(self, plan: Plan, features: Floats, embedding: Floats) -> Floats:
        """Each run of the plan fills what this gives, from what `features` holds by then."""
        by_channel = np.empty(features.shape[::-1], np.float32)
        embedded = np.empty((*by_channel.shape[:2], embedding.shape[2]), np.float32)
        pooled = np.empty((len(self.areas), *embedded.shape[1:]), np.float32)
        plan.copy(features.T, by_channel)
        plan.call(np.matmul, by_channel, embedding, embedded)
        plan.call(self.members.dot, embedded.reshape(len(embedded), -1), pooled.reshape(len(pooled), -1))
        return pooled.transpose(1, 0, 2)
