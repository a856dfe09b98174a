"""Index arrays that let one batch hold homes with different channels and streams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.cues import CUES

NO_CUE = len(CUES)


class Layout(NamedTuple):
    # [channels]: each channel's row in the embedding by cue, and its row in the embedding by channel (0 for none).
    cue_rows: Indices
    channel_rows: Indices
    # [channels]: each channel's first stream and its last, and 1 where these differ.
    streams: Indices
    second_streams: Indices
    in_two: Floats
    # [channels], as in Streams.
    stream_shares: Floats
    home_shares: Floats
    # [streams, kinds], one-hot.
    area_kinds: Floats
    # [streams]: each stream's home, and its slot in the state that is carried from batch to batch.
    homes: Indices
    state_slots: Indices


BY_STREAM = "area_kinds", "homes", "state_slots"  # the other fields are by channel


def cue_row(cue: str | None) -> int:
    """The cue's row in a Keras network's embedding. Files never depend on this order: they name each cue."""
    return CUES.index(cue) if cue in CUES else NO_CUE


def layout_of(streams: Streams, *, per_channel: bool) -> Layout:
    """One home's layout. With `per_channel`, each channel has weights of its own beside those of its cue."""
    return Layout(
        cue_rows=np.array([cue_row(cue) for cue in streams.cues]),
        channel_rows=(np.arange(len(streams.cues)) + 1) * per_channel,
        streams=streams.members.argmax(0),
        second_streams=len(streams) - 1 - streams.members[::-1].argmax(0),
        in_two=streams.members.sum(0) - 1,
        stream_shares=streams.stream_shares,
        home_shares=streams.home_shares,
        area_kinds=streams.kinds,
        homes=np.zeros(len(streams), np.int64),
        state_slots=np.arange(len(streams)),
    )


def side_by_side(layouts: Sequence[Layout], max_streams: int, first_home: int) -> Layout:
    """Several homes as one layout. Each home gets `max_streams` slots of state, after those of `first_home` homes."""
    shifted, first_stream = [], 0
    for home, layout in enumerate(layouts):
        shifted.append(
            layout._replace(
                streams=layout.streams + first_stream,
                second_streams=layout.second_streams + first_stream,
                homes=layout.homes + home,
                state_slots=layout.state_slots + (first_home + home) * max_streams,
            )
        )
        first_stream += len(layout.homes)
    return Layout(*map(np.concatenate, zip(*shifted, strict=True)))
