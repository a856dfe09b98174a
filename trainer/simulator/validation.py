"""Validates a world when it is read, so that a mistake does not surface thousands of homes later."""

from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from meanwhile.engine.inputs.roles import ROLES

if TYPE_CHECKING:
    from .world import World

_FAULTS = (
    *("misses", "phantoms", "storms", "bounces", "flutters", "loses_offs", "sticks", "inverts", "dies", "freezes"),
    *("drops_out", "has_no_area", "has_wrong_area"),
)
# The routine refers to these by name.
_ROOMS = "bedroom", "living_room"
_RITUALS = "rising", "washing", "breakfast", "lunch", "dinner", "dining", "bathing", "leaving", "returning", "retiring"
_ACTIONS = (
    *("sleeping", "napping", "dozing", "away", "stepping_out", "answering_door", "sitting", "toileting", "working"),
    "laundry",
)
# These ranges are sampled on a logarithmic scale.
_POSITIVE = {"minutes", "roams", "breaks", "seconds", "times", "outings", "pace", "hold", "neglect", "share", "watts"}
_SMALLEST, _LARGEST = 0.001, 10_000


def check_world(world: World) -> None:
    """Raise a ValueError that names the first mistake."""
    _check_numbers(asdict(world), ())
    guaranteed_rooms = [kind for kind, room in world.rooms.items() if room.chance >= 1]
    _check_references("the routine", _ROOMS, guaranteed_rooms, "rooms that every home has")
    for number, (kind, room) in enumerate(world.rooms.items()):
        earlier, onto = {*list(world.rooms)[:number]}, {other for other, weight in room.onto.items() if weight}
        if not (earlier <= onto or earlier & onto & {*guaranteed_rooms}):
            raise ValueError(f"{kind} must open onto an earlier room that every home has")
    _check_references("the routine", _RITUALS, world.rituals, "rituals")
    _check_references("faults", world.faults, _FAULTS, "faults")
    _check_references("witnesses", (role for roles in world.witnesses.values() for role in roles), ROLES, "roles")
    _check_references("sensors", (sensor.role for sensor in world.sensors), ROLES, "roles")

    timed = {name for name, action in world.deeds.items() if action.minutes}
    always = {"entrance", "out", *guaranteed_rooms}
    placed = {
        name
        for name, action in world.deeds.items()
        if any(weight and place.partition("/")[0] in always for place, weight in action.places.items())
    }
    _check_references("pastimes", world.pastimes, timed, "deeds with minutes")
    required = [*_ACTIONS, *(action for ritual in world.rituals.values() for action in ritual)]
    _check_references(
        "a ritual or the routine", required, placed & timed, "deeds with minutes and a place that every home has"
    )
    for name, action in world.deeds.items():
        _check_references(
            name, [*action.alongside, *action.broken_by], placed, "deeds with a place that every home has"
        )
        _check_references(name, action.broken_by, timed, "deeds with minutes")
        _check_references(name, filter(None, [action.resembles]), world.activities, "activities")
        if action.breaks:
            _check_weights(f"{name}/broken_by", action.broken_by.values())

    _check_weights("pastimes", world.pastimes.values())
    _check_weights("lives", (lifestyle.weight for lifestyle in world.lives.values() if not lifestyle.child))
    for name, lifestyle in world.lives.items():
        _check_references(name, lifestyle.never, world.deeds, "deeds")
    _check_weights("kits", (setup.weight for setup in world.kits.values()))
    for name, setup in world.kits.items():
        _check_references(name, setup.residents, range(1, 13), "numbers of residents")
        _check_weights(f"{name}/residents", setup.residents.values())
    for sensor in world.sensors:
        _check_weights(f"{sensor.name}/ways", sensor.ways.values())


def _check_references(referrer: str, names: Iterable[object], known: Collection[object], description: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{referrer} names '{name}', which is not among the {description}")


def _check_weights(description: str, weights: Iterable[float]) -> None:
    if not sum(weights):
        raise ValueError(f"{description} has nothing to choose from")


def _check_numbers(value: Any, path: tuple[str, ...]) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _check_numbers(item, (*path, str(key)))
    elif isinstance(value, tuple):
        for item in value:
            _check_numbers(item, path)
    elif isinstance(value, int | float):
        low = _SMALLEST if path[-1] in _POSITIVE or "fitted" in path else 0
        high = 1 if path[-1] == "at" else _LARGEST
        if not low <= value <= high:
            raise ValueError(f"{'/'.join(path)} is {value}, and must be from {low} to {high:,}")
