"""How the networks are trained. One recipe serves every home."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    updates: int
    windows: int
    steps: int
    units: int = 64
    learning_rate: float = 4e-3
    weight_decay: float = 0.7  # the papers' L2 term
    gradient_limit: float = 4.0
    dropout: float = 0.4
    # The share of windows drawn from anywhere. The rest are drawn evenly across activities.
    anywhere: float = 0.3
    # An activity's seconds count (idle time / active time) to this power, or a rare one would never be ventured.
    rarity: float = 0.5
    under_way_weight: float = 0.3
    # Labels are scarce, so each window is distorted. These are shares that are dropped, and standard deviations.
    dropped_channels: float = 0.15
    dropped_features: float = 0.3
    dropped_values: float = 0.3
    dropped_clocks: float = 0.3
    clock_shift: float = 2400
    time_warp: float = 0.4
    edges: float = 0.0
    pauses: float = 1.0
    mix: float = 0.0
    stride: int = 1
    cap: float = 10


LIVE = Recipe(updates=400, windows=64, steps=16)
SETTLED = Recipe(updates=400, windows=32, steps=32, units=48)
