"""The hyperparameters for pre-training the starter."""

from dataclasses import dataclass, replace

from meanwhile.engine.networks.bilstm import WINDOW

from ..data.hparams import Hyperparameters


@dataclass(frozen=True)
class PretrainingStage(Hyperparameters):
    """A new home is simulated each time that `draws_per_home` homes have been drawn for batches."""

    draws_per_home: int = 24


# Simulated homes never run out and have faults of their own, so they need little augmentation. Dropping inputs would
# teach the networks to distrust good sensors. Neighbouring steps are nearly the same, so the windows are short.
_LIVE = PretrainingStage(
    updates=15_000,
    homes=32,
    windows=4,
    steps=4,
    units=0,  # not used: the starter has as many as a trained model
    learning_rate=4e-3,
    final_rate_ratio=0.02,
    ema_momentum=0.998,
    weight_decay=0.05,
    muon=True,  # it reaches AdamW's loss in about half the updates
    uniform_share=0.35,
    pause_share=0.05,
    positive_weight_power=0,
    max_positive_weight=1,
    class_balance_power=0,
    duration_correction=0.7,
    oversampling_correction=0,
    onset_weight=2,
    continue_probability=0.7,
    keep_state_probability=0.2,
    burn_in_steps=0,
    stuck_probability=0,
    channel_dropout=0.02,
    feature_dropout=0.04,
    value_dropout=0,
    clock_dropout=0.1,
    time_warp=0.2,
    draws_per_home=14,
)
_SETTLED = replace(_LIVE, updates=7000, windows=6, draws_per_home=150)
# Each network's stages, in order.
STAGES = {
    "live": (_LIVE,),
    "settled": (
        _SETTLED,
        replace(_SETTLED, updates=1200, homes=20, windows=1, steps=WINDOW, learning_rate=1.2e-3),
    ),
}
# How the processes that make batches are shared, so that both networks finish together.
WORKER_SHARES = {"live": 3, "settled": 1}
