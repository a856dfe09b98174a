"""What the states of Home Assistant's entities mean, in lower case."""

LEVEL_OF_STATE = {
    **dict.fromkeys(["on", "open", "opening", "unlocked", "unlocking", "home", "playing", "buffering"], 1.0),
    **dict.fromkeys(["off", "closed", "closing", "locked", "locking", "not_home", "standby"], 0.0),
    "paused": 0.5,
    "idle": 0.25,
    # A phone's battery. These are no running states, because a toothbrush that is charging is at rest.
    **dict.fromkeys(["charging", "full", "charged"], 1.0),
    **dict.fromkeys(["discharging", "not_charging", "not charging", "notcharging", "unplugged"], 0.0),
    # Android's Do not disturb.
    **dict.fromkeys(["priority_only", "alarms_only", "total_silence"], 1.0),
}

_IN_USE = ("on", "run", "running", "active", "in_use", "in use", "in_progress", "busy", "working", "operating")
_DETECTED = ("open", "opened", "ajar", "tilted", "occupied", "detected", "playing")
_CALLS = ("offhook", "talking", "dialing", "in_call", "in_communication", "call_redirect", "communication_redirect")
_CLEANING = ("cleaning", "returning", "mopping", "sweeping", "using_vacuum")
_COOKING = (
    *("heating", "preheat", "preheating", "fast_preheat", "preheating_is_done", "time_hold_preheat", "stone_heating"),
    *("cook", "cooking", "cooking_in_progress", "baking", "searing", "warming", "defrosting", "boiling", "brewing"),
    *(f"plate_step_{step}" for step in (*range(1, 19), "warm", "boost", "boost_2")),
)
_WASHING = (
    *("wash", "washing", "pre_wash", "prewash", "main_wash", "ai_wash", "air_wash", "soaking", "refreshing"),
    *("rinse", "rinsing", "ai_rinse", "spin", "spinning", "ai_spin", "pre_drain", "drain", "draining"),
    *("drying", "ai_drying", "night_dry", "cool_down", "steam_softening", "weight_sensing", "weighing", "detecting"),
    *(f"cycle_{part}" for part in ("filling", "sensing", "soaking", "washing", "rinsing", "spinning")),
    *("running_maincycle", "bsh.common.enumtype.operationstate.run"),
)
RUNNING_STATES = frozenset({*_IN_USE, *_DETECTED, *_CALLS, *_CLEANING, *_COOKING, *_WASHING})
