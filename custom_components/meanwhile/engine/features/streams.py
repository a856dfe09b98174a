"""Groups a home's channels into streams: one for each area, one for each person, and one for the rest of the home."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats
from ..inputs.cues import PHONE_ROLES, cue_of
from ..inputs.input import Input
from ..inputs.roles import AREA_KINDS, area_kind
from ..inputs.vocabulary import normalize_name

STREAM_KINDS = (*AREA_KINDS, "person", "home")
HOME = ""  # in place of an area's name

_IN_NO_AREA = {*PHONE_ROLES, "robot", "mains"}


def owner_of(source: Input) -> str:
    """The person whose input it is, or an empty string. A tracker that has no owner stands for a person itself."""
    return source.person or (source.key if source.role == "person" else "")


class Streams:
    """The streams are those of `areas` and then those of `people`. A room tracker has a channel in each room.

    A person's bed or computer is in two streams, and an input with neither area nor owner is in the home's.
    `kinds` are the columns of the network's one-hot input, as the model file lists them. A model whose kinds lack
    "person" knows only areas.
    """

    def __init__(self, inputs: Sequence[Input], kinds: Sequence[str] = STREAM_KINDS) -> None:
        spellings = {normalize_name(source.area): source.area for source in inputs}
        self.channel_inputs = sources = [
            replace(source, area=spellings.get(state, state.capitalize())) if source.role == "room" else source
            for source in inputs
            for state in source.states or [normalize_name(source.area)]
        ]
        self.cues = [cue_of(source.role, source.area) for source in sources]
        personal = "person" in kinds
        owners = [owner_of(source) if personal else "" for source in sources]
        areas = [HOME if personal and source.role in _IN_NO_AREA else source.area for source in sources]
        self.areas, self.people = sorted({*areas, *[HOME] * personal}), sorted({*owners} - {""})
        # [streams, channels]: 1 where the channel is in the stream.
        self.members: Floats = np.zeros((len(self), len(sources)), np.float32)
        for channel, (area, owner) in enumerate(zip(areas, owners, strict=True)):
            self.members[self.areas.index(area), channel] = area != HOME or not owner
            if owner:
                self.members[len(self.areas) + self.people.index(owner), channel] = 1
        named = ["home" if personal and area == HOME else area_kind(area) for area in self.areas]
        named = [kind if kind in kinds else "other" for kind in named] + ["person"] * len(self.people)
        self.kinds: Floats = np.equal.outer(named, kinds).astype(np.float32)  # [streams, kinds], one-hot
        # [channels]: phones are averaged within a stream, and within the home, so that two do not count twice.
        self.stream_shares, self.home_shares = _shares(sources, owners), _shares(sources, [""] * len(sources))

    def __len__(self) -> int:
        return len(self.areas) + len(self.people)

    def pool(self, features: Floats, embedding: Floats) -> Floats:
        """Embed each channel, and sum over each stream's channels.

        [features, steps, channels] and [channels, features, width] to [steps, streams, width].
        """
        embedded = np.ascontiguousarray(features.T) @ embedding
        pooled: Floats = self.members.dot(embedded.reshape(len(embedded), -1))
        return pooled.reshape(len(pooled), *embedded.shape[1:]).transpose(1, 0, 2)


def _shares(sources: Sequence[Input], groups: Sequence[str]) -> Floats:
    keys = [(source.role, group) for source, group in zip(sources, groups, strict=True)]
    counts = Counter(keys)
    return np.array([1 / counts[role, group] if role in PHONE_ROLES else 1 for role, group in keys], np.float32)
