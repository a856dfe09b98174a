"""The hyperparameters for pre-training the starter."""

from dataclasses import dataclass, replace

from meanwhile.engine.networks.bilstm import WINDOW

from ..data.hparams import Hyperparameters


@dataclass(frozen=True)
class PretrainingStage(Hyperparameters):
    """A new home is simulated each time that `draws_per_home` homes have been drawn for batches."""

    draws_per_home: int = 24


# Simulated homes never run out and have faults of their own, so they need little augmentation. Neighbouring steps are
# nearly the same, so most of the time goes to short windows from many homes.
_SHORT_WINDOWS = PretrainingStage(
    updates=19_000,
    homes=32,
    windows=6,
    steps=4,
    units=0,  # not used: the starter has as many as a trained model
    learning_rate=4e-3,
    final_rate_ratio=0.06,
    ema_momentum=0.998,
    weight_decay=0.05,
    uniform_share=0.35,
    pause_share=0.05,
    positive_weight_power=0,
    max_positive_weight=1,
    class_balance_power=0,
    duration_correction=0.7,
    oversampling_correction=0,
    onset_weight=2,
    continue_probability=0.6,
    keep_state_probability=0.2,
    burn_in_steps=0,
    stuck_probability=0,
    channel_dropout=0.03,
    feature_dropout=0.05,
    value_dropout=0,
    clock_dropout=0.1,
    time_warp=0.25,
)
_LONG_WINDOWS = replace(
    _SHORT_WINDOWS,
    updates=3500,
    homes=28,
    windows=2,
    steps=12,
    continue_probability=0.8,
    learning_rate=5e-4,
    draws_per_home=14,
)
# Each network's stages, in order.
STAGES = {
    "live": (_SHORT_WINDOWS, _LONG_WINDOWS),
    "settled": (
        replace(_SHORT_WINDOWS, updates=7000, draws_per_home=80),
        replace(
            _LONG_WINDOWS, updates=1800, homes=20, windows=1, steps=WINDOW, learning_rate=1.2e-3, draws_per_home=40
        ),
    ),
}
