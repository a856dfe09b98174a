"""An embedding as a model file holds it: blocks of int8 that have one scale each, with each distinct block stored once.

In a large home many blocks are a cue's and not an input's own, and they lie too far apart for the zip to notice.
"""

from typing import NamedTuple

import numpy as np

from . import limits
from .features import Floats
from .graph import Array

MEMBERS = "blocks.i8", "scales.f32", "places.u32"


class Blocks(NamedTuple):
    """The bytes of [blocks, width], of [blocks], and of [channels, features, parts]: which block lies where."""

    values: bytes
    scales: bytes
    places: bytes


def blocks_of(embedding: Array, scales: Floats) -> Blocks:
    """From [channels, features, width] and [channels, features, parts]."""
    values, scales = embedding.reshape(scales.size, -1), scales.astype("<f4").reshape(-1, 1)
    rows = np.ascontiguousarray(np.concatenate([values, scales.view("i1")], axis=1))
    _, firsts, places = np.unique(rows.view(f"V{rows.shape[1]}"), return_index=True, return_inverse=True)
    return Blocks(values[firsts].tobytes(), scales[firsts].tobytes(), places.astype("<u4").tobytes())


def embedding_of(blocks: Blocks, shape: tuple[int, int]) -> tuple[Array, Floats]:
    """The other way, for this many channels and features."""
    scales, places = np.frombuffer(blocks.scales, "<f4"), np.frombuffer(blocks.places, "<u4").reshape(*shape, -1)
    values = np.frombuffer(blocks.values, "i1").reshape(len(scales), -1)
    limits.check_count("columns of an embedding", places.shape[2] * values.shape[1], limits.EMBEDDING_WIDTH)
    limits.check_count("values of an embedding", places.size * values.shape[1], limits.EMBEDDING_VALUES)
    return values[places].reshape(*shape, -1), scales[places]
