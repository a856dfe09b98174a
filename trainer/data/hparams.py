"""The hyperparameters for training on one home. Every home gets the same ones."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hyperparameters:
    """A batch has `windows` windows of `steps` steps from each of `homes` homes."""

    updates: int
    windows: int
    steps: int
    units: int
    homes: int = 1

    # The optimiser and regularisation.
    learning_rate: float = 6e-3
    final_rate_ratio: float = 0.3  # the last learning rate over the peak
    ema_momentum: float = 0.98  # of the weights' moving average
    weight_decay: float = 0.5  # the papers' L2 term
    clip_norm: float = 4.0
    muon: bool = False  # for the matrices, in place of AdamW
    dropout: float = 0.35

    # The shares of windows that are drawn regardless of the labels, and from pauses. The rest are split evenly among
    # the activities.
    uniform_share: float = 0.3
    pause_share: float = 0.08

    # Positive-class weight: (negatives / positives) ** power, capped. Without it, rare activities are never predicted.
    positive_weight_power: float = 0.25
    max_positive_weight: float = 4
    # An activity's loss is weighted by (its share of the time) ** -power, because the scores count all alike.
    class_balance_power: float = 0.5
    # Windows that last long, or that have a rare activity, are drawn more often. Their loss weights are divided by
    # each of those two factors, to these powers. A power of 1 undoes the oversampling fully.
    duration_correction: float = 1.0
    oversampling_correction: float = 0.7
    # The extra weight of a step just after an input changes for the first time in a long while.
    onset_weight: float = 0.0
    # The weight of the under-way output beside the active one, and within it that of a second of pause.
    under_way_weight: float = 0.3
    pause_weight: float = 3.0

    # The sync-LSTM's next window either continues the last or jumps elsewhere. A jump may keep the state anyway.
    continue_probability: float = 0.5
    keep_state_probability: float = 1.0
    burn_in_steps: int = 2  # the steps after a jump that have no loss

    # Augmentation, because labels are scarce: six probabilities, and then two standard deviations.
    stuck_probability: float = 0.05
    channel_dropout: float = 0.06
    feature_dropout: float = 0.25
    value_dropout: float = 0.1
    clock_dropout: float = 0.3
    household_dropout: float = 0.1
    clock_shift_s: float = 2400
    time_warp: float = 0.4  # of the logarithm of the speed


# The share of the updates that come before the held-out days are scored.
BEFORE_HELD_OUT = 0.65
LIVE = Hyperparameters(updates=500, windows=64, steps=8, units=64)
SETTLED = Hyperparameters(updates=550, windows=32, steps=32, units=48, max_positive_weight=10)
