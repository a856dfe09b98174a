"""What a template sensor would know of the whole home: who is in, who is in bed, and whether anybody left by a door."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from ..core.arrays import Floats
from ..core.times import DAY, LONG_AGO, shifted
from ..inputs.input import Input
from ..inputs.roles import area_kind
from .channel_state import CHANGED_AT, LEVEL, SILENT_FROM

# A movement is a change that takes somebody at home. These roles show one when they turn on, and contacts either way.
_DETECTORS = {"motion", "presence"}
_USED = {"bed", "sofa", "chair", "toilet", "toilet_seat", "shower", "tap", "grooming", "kettle", "button", "remote"}
_CONTACTS = {"door", "cupboard", "wardrobe", "fridge", "shower_door", "cooker_door", "dishwasher_door", "laundry_door"}
_COUNTED = {"person", "bed", "robot", "front_door", *_DETECTORS}

# A motion sensor may still report somebody who has just left.
_REPORTING_DELAY_S = 8
# Changes of outer doors that lie closer together are one coming or going.
_PASSAGE_S = 120
# A movement after so long a silence is suspect.
_SILENCE_S = 900


@dataclass
class Counts(DataClassDictMixin):
    """Inputs that have not reported are left out, and so are beds that have never been occupied."""

    people: int = 0
    people_home: int = 0
    beds: int = 0
    beds_occupied: int = 0
    robots_running: int = 0
    doors_open: int = 0
    detectors_on: int = 0


@dataclass
class HouseholdState(DataClassDictMixin):
    """`movements` counts those since an outer door last changed.

    `quiet_before_door` is how long nothing had moved before that passage, which tells an arrival from a departure.
    """

    door_at: float = LONG_AGO
    moved_at: float = LONG_AGO
    movements: int = 0
    quiet_before_door: float = 0
    counts: Counts = field(default_factory=Counts)

    def shift(self, seconds: float) -> None:
        self.door_at, self.moved_at = shifted(self.door_at, seconds), shifted(self.moved_at, seconds)

    def columns(self, time: float) -> tuple[float, ...]:
        """The last fields of a StepContext."""
        elapsed = min(time - self.door_at, 30 * DAY), min(time - self.moved_at, 30 * DAY), self.quiet_before_door
        return *elapsed, self.movements, *vars(self.counts).values()


class Household:
    """Updates a HouseholdState. `inputs` has the input of each channel that the networks read."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        outdoors = {*_DETECTORS, *_USED, *_CONTACTS}
        roles = ["" if one.role in outdoors and area_kind(one.area) == "outside" else one.role for one in inputs]
        self._roles, self._door_role = roles, "front_door" if "front_door" in roles else "lock"
        self._channels = {role: [number for number, one in enumerate(roles) if one == role] for role in _COUNTED}

    def is_suspect(self, state: HouseholdState, channel: int, time: float, *, rose: bool) -> bool | None:
        """Whether a movement came when nobody seemed to be at home. None for a change that is no movement."""
        if not self._is_movement(state, channel, rose=rose):
            return None
        silent = time - max(state.moved_at, state.door_at) > _SILENCE_S
        return silent or (state.counts.people > 0 and not state.counts.people_home)

    def note_change(self, state: HouseholdState, channel: int, time: float, *, rose: bool) -> None:
        role = self._roles[channel]
        if role == self._door_role and (rose or role != "lock"):  # many locks lock themselves
            if time - state.door_at > _PASSAGE_S:
                state.quiet_before_door = min(time - state.moved_at, DAY)
            state.door_at, state.movements = time, 0
        elif self._is_movement(state, channel, rose=rose):
            state.moved_at = time
            state.movements += time - state.door_at > _REPORTING_DELAY_S

    def recount(self, state: HouseholdState, channel: int, states: Floats) -> None:
        """Call it after a channel's row in `states` [channels, state columns] was rewritten."""
        if channel >= len(self._roles) or (role := self._roles[channel]) not in _COUNTED:
            return
        counts = state.counts
        if role in _DETECTORS:
            counts.detectors_on = sum(
                states.item(one, LEVEL) > 0 for kind in _DETECTORS for one in self._channels[kind]
            )
            return
        rows = states[self._channels[role]]
        on = rows[:, LEVEL] > 0
        if role == "person":
            counts.people, counts.people_home = int((rows[:, SILENT_FROM] > LONG_AGO).sum()), int(on.sum())
        elif role == "bed":
            counts.beds, counts.beds_occupied = int((on | (rows[:, CHANGED_AT] > LONG_AGO)).sum()), int(on.sum())
        elif role == "robot":
            counts.robots_running = int(on.sum())
        else:
            counts.doors_open = int(on.sum())

    def _is_movement(self, state: HouseholdState, channel: int, *, rose: bool) -> bool:
        role = self._roles[channel]
        if role in _DETECTORS:
            return rose and not state.counts.robots_running
        return role in _CONTACTS or (rose and role in _USED)
