"""Upgrades a checkpoint of an earlier format. A released migration never changes, so it spells out every name."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from meanwhile.engine.model import migrations as model_migrations

Arrays = dict[str, Any]

# The order of the embeddings' rows in format 2.
_ROOMS = "kitchen", "bathroom", "toilet", "bedroom", "dining_room", "living_room", "office"
_CUES = (
    *("motion", "presence", "person", "front_door", "lock", "doorbell", "door", "window", "button", "light"),
    *("bed", "sofa", "chair", "wardrobe", "cupboard", "toilet", "toilet_seat", "shower", "shower_door", "tap", "water"),
    *("grooming", "hob", "cooker", "cooker_door", "kettle", "fridge", "dishwasher", "dishwasher_door", "laundry"),
    *("laundry_door", "vacuum", "robot", "tv", "remote", "speaker", "computer", "call"),
    *(f"motion in {room}" for room in (*_ROOMS, "hallway", "utility", "outside")),
    *(f"presence in {room}" for room in _ROOMS),
    *("door in bathroom", "door in toilet", "door in bedroom", "door in hallway"),
    *("light in kitchen", "light in bathroom", "light in bedroom", "light in living_room"),
    *("cupboard in kitchen", "cupboard in bathroom", "chair in living_room", "chair in office", "tap in kitchen"),
    *("fan in kitchen", "fan in bathroom", "humidity in kitchen", "humidity in bathroom", "air in kitchen"),
)


def _dense(*layers: str) -> list[str]:
    return [f"{layer}/{weight}" for layer in layers for weight in ("kernel", "bias")]


def _lstm(*layers: str) -> list[str]:
    weights = *_dense("projection"), "rnn/cell/recurrent", "rnn/cell/peepholes"
    return [f"{layer}/{weight}" for layer in layers for weight in weights]


# The order of the weights in format 2. A large home's checkpoint ends before the MLPs.
_EMBEDDING = "embedding/by_cue", "embedding/by_channel"
_MLP = "by_channel", *_dense("context", "hidden", "logits")
_WEIGHTS = {
    "live": (
        *_EMBEDDING,
        "area_kind/kernel",
        *_dense("context"),
        *_lstm("lstm_1", "lstm_2"),
        *_dense("joint", "logits"),
    ),
    "settled": (
        *_EMBEDDING,
        *_dense("context"),
        *_lstm("forward_1", "forward_2", "backward_1", "backward_2"),
        "norm/scale",
        *_dense("code", "logits"),
    ),
    "live_mlp": _MLP,
    "settled_mlp": _MLP,
}


def _add_vetoes(arrays: Arrays) -> Arrays:
    return {**arrays, "vetoes": 0}


def _name_the_weights(arrays: Arrays) -> Arrays:
    """Format 2 numbered the weights, and had the manifest and the CRF of a model file of format 1."""
    crf = {part: arrays[f"crf_{part}"].tolist() for part in ("nodes", "links", "skips")}
    from_model_format_1 = model_migrations.MIGRATIONS[0]
    members = from_model_format_1(
        {"manifest.json": str(arrays["manifest"]).encode(), "crf.json": json.dumps(crf).encode()}
    )
    named = {
        "manifest": members["manifest.json"].decode(),
        "outputs": arrays["outputs"],
        "vetoes": arrays["vetoes"],
        "sample/contexts": arrays["moments"],
        "sample/updates": arrays["rewrites"],
    }
    for part, features in json.loads(members["crf.json"]).items():
        named |= {f"crf/{part}/{feature}": np.array(values) for feature, values in features.items()}
    names = [f"{network}/{weight}" for network, weights in _WEIGHTS.items() for weight in weights]
    named |= {name: arrays[key] for number, name in enumerate(names) if (key := f"weight_{number}") in arrays}
    for name in ("live/embedding/by_cue", "settled/embedding/by_cue"):
        *rows, _no_cue = named.pop(name)
        named |= {f"{name}/{cue}": row for cue, row in zip(_CUES, rows, strict=True)}
    return named


# The first takes format 1 to format 2, and so on.
MIGRATIONS: Sequence[Callable[[Arrays], Arrays]] = (_add_vetoes, _name_the_weights)
