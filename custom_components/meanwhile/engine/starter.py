"""The starter: the model that is shipped. It has a channel for each cue, from which any home's are taken."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .activities import Activity
from .cues import CUES, cue_of
from .errors import MeanwhileError
from .inputs import Input, Kind
from .manifest import NO_WISHES, Manifest, Wishes
from .model_file import Model
from .roles import area_kind
from .senses import Sense, senses
from .streams import Streams

STARTER = Path(__file__).with_name("starter.meanwhile")
CUE_INPUTS = tuple(Input(f"cue.number_{number}", cue, "", "other", Kind.SWITCH) for number, cue in enumerate(CUES))


def usable(inputs: Sequence[Input]) -> list[Input]:
    return [source for source in inputs if cue_of(source.role, source.area)]


def cue_rows(inputs: Sequence[Input]) -> list[int]:
    """For each channel of inputs that are usable, the starter's channel."""
    return [CUES.index(str(cue)) for cue in Streams(inputs).cues]


def sensed_activities(starter: Model, inputs: Sequence[Input]) -> list[Activity]:
    """The starter's own take place in kinds of area, and these in the home's areas."""
    sensed, areas = senses(usable(inputs)), sorted({source.area for source in inputs})
    return [
        replace(activity, areas=tuple(area for area in areas if area_kind(area) in activity.areas))
        for activity in starter.manifest.activities
        if sensed[activity.id] is not Sense.NOT
    ]


def for_home(starter: Model, inputs: Sequence[Input], wishes: Wishes = NO_WISHES) -> Model:
    """With the inputs that it can use, and the activities that they can sense."""
    inputs = usable(inputs)
    activities = sensed_activities(starter, inputs)
    if not (inputs and (activities or wishes.names)):
        raise MeanwhileError("no activity can be sensed; it takes at least one motion, door, bed or appliance sensor")
    sensed, rows = {activity.id for activity in activities}, cue_rows(inputs)
    outputs = tuple(activity if activity in sensed else "" for activity in starter.manifest.outputs)
    manifest = Manifest(
        wishes.activities(activities), tuple(inputs), outputs, starter.manifest.features, signs=tuple(wishes.signs)
    )
    live, settled = (
        replace(network, embedding=network.embedding[rows], scales=network.scales[rows])
        for network in (starter.live, starter.settled)
    )
    return Model(manifest, live, settled, starter.crf)
