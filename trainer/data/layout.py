"""How the channels of one or several homes lie side by side in a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.cues import CUES

NO_CUE = len(CUES)


class Layout(NamedTuple):
    """For each channel: its cue, its own term (0 for none) and its stream.

    For each stream: its kind of area, one-hot; its home; and its place in the state that is carried.
    """

    cues: Indices
    owns: Indices
    streams: Indices
    kinds: Floats
    homes: Indices
    places: Indices


def layout_of(streams: Streams, *, own_terms: bool) -> Layout:
    cues = np.array([NO_CUE if cue is None else CUES.index(cue) for cue in streams.cues])
    places = np.arange(len(streams.areas))
    owns = (np.arange(len(cues)) + 1) * own_terms
    return Layout(cues, owns, streams.members.argmax(0), streams.kinds, places * 0, places)


def side_by_side(layouts: Sequence[Layout], most_areas: int) -> Layout:
    moved, first_stream = [], 0
    for home, layout in enumerate(layouts):
        places = layout.places + home * most_areas
        moved.append(layout._replace(streams=layout.streams + first_stream, homes=layout.homes + home, places=places))
        first_stream += len(places)
    return Layout(*map(np.concatenate, zip(*moved, strict=True)))
