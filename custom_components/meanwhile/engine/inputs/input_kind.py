"""Chooses how an entity's states are encoded."""

from collections import Counter
from dataclasses import replace

from ..core.numbers import parse_number
from .cues import cue_of
from .guessing.appliances import APPLIANCES
from .input import NO_INFORMATION, Input, Kind
from .keywords.rooms import ROOMS
from .roles import AMBIENT_ROLES, EntityInfo
from .state_words import LEVEL_OF_STATE
from .vocabulary import normalize_name

_KIND_OF_DOMAIN = {
    **dict.fromkeys(["binary_sensor", "switch", "input_boolean", "light", "fan"], Kind.SWITCH),
    **dict.fromkeys(["media_player", "cover", "lock", "valve"], Kind.SWITCH),
    **dict.fromkeys(["person", "device_tracker"], Kind.PLACE),
    **dict.fromkeys(["event", "button", "input_button", "scene"], Kind.PULSE),
    "vacuum": Kind.STATUS,
}
_MOST_CHOICES, _MOST_ROOMS = 12, 24
_NO_ROOM = {"not home", "home", "away", "none"}


def input_for(entity: EntityInfo, states: Counter[str]) -> Input:
    """The input for an entity from `roles.describe`. `states` counts the states that it has had, in lower case."""
    kind = _KIND_OF_DOMAIN.get(entity.domain)
    source = Input(
        entity.entity_id, entity.name, entity.area, entity.role, kind or Kind.SWITCH, entity.unit, person=entity.person
    )
    if kind:
        return source
    seen = Counter({state: count for state, count in states.items() if state not in NO_INFORMATION})
    numbers = sum(count for state, count in seen.items() if parse_number(state) is not None)
    if entity.unit or numbers > seen.total() / 2:
        return replace(source, kind=Kind.AMBIENT if entity.role in AMBIENT_ROLES else Kind.LOAD)
    common = sorted(seen, key=lambda state: (-seen[state], state))
    rooms = list(dict.fromkeys(normalize_name(state) for state in common if normalize_name(state) not in _NO_ROOM))[
        :_MOST_ROOMS
    ]
    if rooms and (entity.role == "room" or (entity.role == "other" and 2 * sum(map(_is_room, rooms)) > len(rooms))):
        return replace(source, role="room", kind=Kind.CHOICE, states=tuple(sorted(rooms)))
    if entity.role in ("charging", "focus"):
        return source
    if entity.role in APPLIANCES or cue_of(entity.role, entity.area):
        return replace(source, kind=Kind.STATUS)
    if seen.keys() <= LEVEL_OF_STATE.keys():
        return source
    if len(seen) > max(_MOST_CHOICES, 0.8 * seen.total()):
        return replace(source, kind=Kind.PULSE)  # such as a timestamp: where only the change is informative
    return replace(source, kind=Kind.CHOICE, states=tuple(sorted(common[:_MOST_CHOICES])))


def _is_room(state: str) -> bool:
    return bool(ROOMS.find(state))
