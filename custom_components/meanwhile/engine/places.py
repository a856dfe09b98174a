"""Where an activity takes place."""

from .activities import Activity
from .features import CHANGED_AT, Floats
from .streams import Streams


def place_of(activity: Activity, traces: Floats, streams: Streams) -> str | None:
    """Of the areas where the activity usually happens, the one that stirred last."""
    stirred = zip(traces[:, CHANGED_AT].tolist(), streams.channel_inputs, strict=True)
    return max(((at, source.area) for at, source in stirred if source.area in activity.areas), default=(0, None))[1]
