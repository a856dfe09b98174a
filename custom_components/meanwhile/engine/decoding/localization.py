"""The area in which an activity takes place."""

from ..core.arrays import Floats
from ..model.manifest import Manifest


def area_of(activity: str, changed_at: Floats, manifest: Manifest) -> str | None:
    """Of the activity's usual areas, the one with the latest change. `changed_at` is [channels]."""
    usual = next(one.areas for one in manifest.activities if one.id == activity)
    channels = zip(changed_at[: manifest.channels].tolist(), manifest.streams.channel_inputs, strict=True)
    return max(((time, source.area) for time, source in channels if source.area in usual), default=(0, None))[1]
