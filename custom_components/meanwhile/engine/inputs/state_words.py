"""What the states of Home Assistant's entities mean."""

LEVEL_OF_STATE = {
    **dict.fromkeys(["on", "open", "opening", "unlocked", "unlocking", "home", "playing", "buffering"], 1.0),
    **dict.fromkeys(["off", "closed", "closing", "locked", "locking", "not_home", "standby"], 0.0),
    "paused": 0.5,
    "idle": 0.25,
}
RUNNING_STATES = frozenset(
    {
        *("on", "open", "run", "running", "active", "in_use", "in_progress", "busy", "occupied", "detected", "playing"),
        *("offhook", "talking", "dialing", "in_call", "cleaning", "returning", "heating", "preheating", "cooking"),
        *("wash", "washing", "rinse", "rinsing", "spin", "spinning", "drying"),
    }
)
