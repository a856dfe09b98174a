"""How the starter's networks are trained."""

from dataclasses import dataclass, replace

from meanwhile.engine.networks.bilstm import WINDOW

from ..data.hparams import Hyperparameters


@dataclass(frozen=True)
class Course(Hyperparameters):
    """A new home is simulated after every `draws_per_home`."""

    draws_per_home: int = 24


# Simulated homes never run out and have faults of their own, so little is distorted. Neighbouring steps teach nearly
# the same, so most of the time goes to short windows in many homes.
_SHORT = Course(
    updates=19_000,
    homes=32,
    windows=6,
    steps=4,
    units=0,
    rarity=0,
    most_rarity=1,
    learning_rate=4e-3,
    last_rate=0.06,
    averaging=0.998,
    weight_decay=0.05,
    anywhere=0.35,
    in_pauses=0.05,
    levelling=0.7,
    fairness=0,
    evenness=0,
    waking_weight=2,
    carry_on=0.6,
    kept_state=0.2,
    settling_steps=0,
    stuck_channels=0,
    dropped_channels=0.03,
    dropped_features=0.05,
    dropped_values=0,
    dropped_clocks=0.1,
    time_warp=0.25,
)
_LONG = replace(
    _SHORT, updates=3500, homes=28, windows=2, steps=12, carry_on=0.8, learning_rate=5e-4, draws_per_home=14
)
COURSES = {
    "live": (_SHORT, _LONG),
    "settled": (
        replace(_SHORT, updates=7000, draws_per_home=80),
        replace(_LONG, updates=1800, homes=20, windows=1, steps=WINDOW, learning_rate=1.2e-3, draws_per_home=40),
    ),
}
