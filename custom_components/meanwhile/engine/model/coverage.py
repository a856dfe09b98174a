"""Which of the starter's activities a home's inputs can sense."""

from collections.abc import Sequence
from enum import StrEnum

from ..core.known_activities import STARTER_ACTIVITIES
from ..features.streams import Streams
from ..inputs.input import Input


class Coverage(StrEnum):
    WELL = "well"
    ROUGHLY = "roughly"
    NOT = "not"


def coverage_of(inputs: Sequence[Input]) -> dict[str, Coverage]:
    """By activity id."""
    cues = {*Streams(inputs).cues} if inputs else set()
    return {
        activity: Coverage.WELL
        if cues & traits.strong_cues
        else Coverage.ROUGHLY
        if cues & traits.weak_cues
        else Coverage.NOT
        for activity, traits in STARTER_ACTIVITIES.items()
    }
