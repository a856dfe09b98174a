"""How the networks are trained. One recipe serves every home."""

from dataclasses import dataclass

from meanwhile.engine.hindsight import WINDOW


@dataclass(frozen=True)
class Recipe:
    """A batch has `windows` windows of `steps` steps from each of `homes` homes."""

    updates: int
    windows: int
    steps: int
    units: int
    # An activity's seconds count (idle time / active time) to this power, up to a limit, or a rare one would never
    # be ventured.
    rarity: float
    most_rarity: float
    homes: int = 1
    learning_rate: float = 6e-3
    last_rate: float = 0.3  # as a share of the first
    averaging: float = 0.98
    weight_decay: float = 0.6  # the papers' L2 term
    gradient_limit: float = 4.0
    dropout: float = 0.5
    # Shares of the windows: drawn from anywhere, and from pauses. The rest are drawn evenly across activities.
    anywhere: float = 0.3
    in_pauses: float = 0.08
    # A window's weights are divided by their mean to this power.
    levelling: float = 0.4
    # How much more a step counts just after an input has woken from a long rest.
    waking_weight: float = 0.0
    # Shares of the live windows that go on from the last, and of the others that keep its state all the same.
    carry_on: float = 0.5
    kept_state: float = 1.0
    settling_steps: int = 2  # after a jump, these teach nothing
    # How much the second output counts beside the first, and in it a second of pause beside any other.
    under_way_weight: float = 0.3
    pause_weight: float = 3.0
    # Labels are scarce, so each window is distorted. These are shares that are dropped, and standard deviations.
    stuck_channels: float = 0.05
    dropped_channels: float = 0.1
    dropped_features: float = 0.35
    dropped_values: float = 0.3
    dropped_clocks: float = 0.3
    clock_shift: float = 2400
    time_warp: float = 0.4


# The share of the updates that are made before the held-out days are tried.
BEFORE_HELD_OUT = 0.65
LIVE = Recipe(updates=450, windows=64, steps=16, units=64, rarity=0.45, most_rarity=4)
SETTLED = Recipe(updates=650, windows=24, steps=WINDOW, units=48, rarity=0.45, most_rarity=10)
