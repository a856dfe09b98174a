"""Upgrades a model file of an earlier format. A released migration never changes, so it spells out every value."""

import json
from collections.abc import Callable, Mapping, Sequence

# The zip's members, by name.
Members = Mapping[str, bytes]


def _name_what_was_implicit(members: Members) -> Members:
    """Format 1 left the decoder's parameters, the kinds of area and the order of the CRF's features to the code."""
    manifest, crf = json.loads(members["manifest.json"]), json.loads(members["crf.json"])
    manifest["outputs"] = [output or None for output in manifest["outputs"]]
    manifest["features"]["extended"] = False
    manifest["area_kinds"] = [
        *("kitchen", "bathroom", "toilet", "bedroom", "living_room", "dining_room", "office", "hallway", "utility"),
        *("outside", "other"),
    ]
    manifest["decoder"] = {
        "stop_lookahead_s": 10,
        "under_way_threshold": 0.15,
        "pause_threshold": 0.05,
        "review_steps": 24,
        "first_review_s": 30,
        "stretch_edge": 0.4,
        "stretch_peak": 0.9,
        "crf": {
            "logit_limit": 6,
            "longest_step_s": 600,
            "longest_stretch_s": 900,
            "stretch_power": 0.6,
            "skip_threshold": 0.5,
            "skips_per_stretch": 3,
        },
    }
    features = {
        "nodes": [
            *("bias", "bilstm_active", "bilstm_under_way", "sync_lstm_active", "sync_lstm_under_way"),
            *("probability", "others_probability"),
        ],
        "links": ["bias", "rise", "absolute_rise", "log_duration", "input_changed"],
        "skips": ["bias", "similarity", "log_gap", "adjacent"],
    }
    crf = {part: dict(zip(names, crf[part], strict=True)) for part, names in features.items()}
    return {**members, "manifest.json": json.dumps(manifest).encode(), "crf.json": json.dumps(crf).encode()}


# The first takes format 1 to format 2, and so on.
MIGRATIONS: Sequence[Callable[[Members], Members]] = (_name_what_was_implicit,)
