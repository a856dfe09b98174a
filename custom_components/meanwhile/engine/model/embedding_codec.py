"""Stores an embedding as int8 blocks with one scale each, and each distinct block only once.

In a large home many inputs share a cue's blocks, and the copies lie too far apart for the zip to compress them.
"""

from typing import NamedTuple

import numpy as np

from ..core import limits
from ..core.arrays import Array, Floats

MEMBERS = "blocks.i8", "scales.f32", "places.u32"


class EncodedEmbedding(NamedTuple):
    """The bytes of the blocks [blocks, width], their scales [blocks], and their indices [channels, features, parts]."""

    values: bytes
    scales: bytes
    indices: bytes


def encode_embedding(embedding: Array, scales: Floats) -> EncodedEmbedding:
    """From [channels, features, width] and [channels, features, parts]."""
    values, scales = embedding.reshape(scales.size, -1), scales.astype("<f4").reshape(-1, 1)
    rows = np.ascontiguousarray(np.concatenate([values, scales.view("i1")], axis=1))
    _, firsts, indices = np.unique(rows.view(f"V{rows.shape[1]}"), return_index=True, return_inverse=True)
    return EncodedEmbedding(values[firsts].tobytes(), scales[firsts].tobytes(), indices.astype("<u4").tobytes())


def decode_embedding(encoded: EncodedEmbedding, shape: tuple[int, int]) -> tuple[Array, Floats]:
    """The inverse of `encode_embedding`. `shape` is (channels, features)."""
    scales, indices = np.frombuffer(encoded.scales, "<f4"), np.frombuffer(encoded.indices, "<u4").reshape(*shape, -1)
    values = np.frombuffer(encoded.values, "i1").reshape(len(scales), -1)
    limits.check_count("columns of an embedding", indices.shape[2] * values.shape[1], limits.EMBEDDING_WIDTH)
    limits.check_count("values of an embedding", indices.size * values.shape[1], limits.EMBEDDING_VALUES)
    return values[indices].reshape(*shape, -1), scales[indices]
