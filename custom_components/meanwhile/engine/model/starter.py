"""The starter: the model that is shipped. It has one channel per cue, and each input of a home gets its cue's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..core.activities import Activity
from ..core.errors import MeanwhileError
from ..features.streams import Streams
from ..inputs.cues import CUES, cue_of
from ..inputs.input import Input, Kind
from ..inputs.roles import area_kind
from .coverage import Coverage, coverage_of
from .manifest import NO_OVERRIDES, UserOverrides
from .model_file import Model

STARTER = Path(__file__).with_name("starter.meanwhile")
# The inputs of a new starter. Each is named after its cue, and is looked up by that name.
CUE_INPUTS = tuple(Input(f"cue.number_{number}", cue, "", "other", Kind.SWITCH) for number, cue in enumerate(CUES))


def usable(inputs: Sequence[Input]) -> list[Input]:
    """The inputs that have a cue."""
    return [source for source in inputs if cue_of(source.role, source.area)]


def cue_channels(starter: Model) -> dict[str, int]:
    """The starter's channel for each cue."""
    return {source.name: channel for channel, source in enumerate(starter.manifest.inputs)}


def cue_rows(starter: Model, inputs: Sequence[Input]) -> list[int]:
    """The starter's channel for each channel of these inputs, which must be usable."""
    channels = cue_channels(starter)
    return [channels[str(cue)] for cue in Streams(inputs).cues]


def covered_activities(starter: Model, inputs: Sequence[Input]) -> list[Activity]:
    """The starter's activities that these inputs can sense, with the home's areas in place of kinds of area."""
    coverage, areas = coverage_of(usable(inputs)), sorted({source.area for source in inputs})
    rough = {one.id: one for one in starter.manifest.rough_activities if coverage[one.id] is Coverage.ROUGHLY}
    return [
        replace(rough.get(activity.id, activity), areas=tuple(one for one in areas if area_kind(one) in activity.areas))
        for activity in starter.manifest.activities
        if coverage[activity.id] is not Coverage.NOT
    ]


def for_home(starter: Model, inputs: Sequence[Input], overrides: UserOverrides = NO_OVERRIDES) -> Model:
    """A model for one home, with the inputs that the starter can use and the activities that they can sense."""
    inputs = usable(inputs)
    activities = covered_activities(starter, inputs)
    if not (inputs and (activities or overrides.names)):
        raise MeanwhileError(
            "no activity can be sensed with these inputs alone; add one such as a motion sensor, a person or a TV"
        )
    covered, rows = {activity.id for activity in activities}, cue_rows(starter, inputs)
    manifest = replace(
        starter.manifest,
        activities=overrides.activities(activities),
        inputs=tuple(inputs),
        outputs=tuple(activity if activity in covered else None for activity in starter.manifest.outputs),
        scores={},
        rough_activities=(),
        signs=tuple(overrides.signs),
    )
    streams = manifest.streams
    live, settled = (
        replace(network, embedding=network.embedding[rows], scales=network.scales[rows] * shares[:, None, None])
        for network, shares in ((starter.live, streams.stream_shares), (starter.settled, streams.home_shares))
    )
    return Model(manifest, live, settled, starter.crf)
