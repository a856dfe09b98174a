"""How the networks are trained. One recipe serves every home."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Hyperparameters:
    """A batch has `windows` windows of `steps` steps from each of `homes` homes."""

    updates: int
    windows: int
    steps: int
    units: int
    # An activity's seconds count (idle time / active time) to this power, up to a limit, or a rare one would never
    # be ventured.
    rarity: float = 0.25
    most_rarity: float = 4
    homes: int = 1
    learning_rate: float = 6e-3
    last_rate: float = 0.3  # as a share of the first
    averaging: float = 0.98
    weight_decay: float = 0.5  # the papers' L2 term
    gradient_limit: float = 4.0
    dropout: float = 0.35
    lasso: float = 0.0  # how far the weights of each of a glance's features shrink in an update
    # Shares of the windows: drawn from anywhere, and from pauses. The rest are drawn evenly across activities.
    anywhere: float = 0.3
    in_pauses: float = 0.08
    # A window's weights are divided by their mean to this power.
    levelling: float = 1.0
    # And by how much more often it is drawn for its activities' sake, to this power.
    fairness: float = 0.7
    # An activity's loss counts one over its share of the time to this power, as each counts alike in the scores.
    evenness: float = 0.5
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
    dropped_channels: float = 0.06
    dropped_features: float = 0.25
    dropped_values: float = 0.1
    dropped_clocks: float = 0.3
    clock_shift: float = 2400
    time_warp: float = 0.4


# The share of the updates that are made before the held-out days are tried.
BEFORE_HELD_OUT = 0.65
LIVE = Hyperparameters(updates=500, windows=64, steps=8, units=64)
SETTLED = Hyperparameters(updates=550, windows=32, steps=32, units=48, most_rarity=10)
# Single steps are far more varied than windows, and the lasso keeps a glance simple, so little is distorted.
LIVE_GLANCE = Hyperparameters(
    updates=550,
    windows=256,
    steps=1,
    units=64,
    rarity=0.1,
    weight_decay=0.3,
    dropout=0.1,
    lasso=3e-4,
    fairness=0.85,
    carry_on=0,
    settling_steps=0,
    stuck_channels=0.02,
    dropped_channels=0.04,
    dropped_features=0.15,
    dropped_values=0,
    dropped_clocks=0.05,
    clock_shift=1200,
    time_warp=0.25,
)
SETTLED_GLANCE = replace(LIVE_GLANCE, units=48, rarity=0.25, dropout=0.15, dropped_features=0.25)
