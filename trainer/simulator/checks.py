"""Finds a slip in a world as it is read, and not thousands of homes later."""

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
# The routine asks for these by name.
_ROOMS = "bedroom", "living_room"
_RITUALS = "rising", "washing", "breakfast", "lunch", "dinner", "dining", "bathing", "leaving", "returning", "retiring"
_DEEDS = (
    *("sleeping", "napping", "dozing", "away", "stepping_out", "answering_door", "sitting", "toileting", "working"),
    "laundry",
)
# These ranges are drawn from on a logarithmic scale.
_POSITIVE = {"minutes", "roams", "breaks", "seconds", "times", "outings", "pace", "hold", "neglect", "share", "watts"}
_SMALLEST, _LARGEST = 0.001, 10_000


def check_world(world: "World") -> None:
    """Or a ValueError that says what is wrong."""
    _check_numbers(asdict(world), ())
    sure_rooms = [kind for kind, room in world.rooms.items() if room.chance >= 1]
    _check_named("the routine", _ROOMS, sure_rooms, "rooms that every home has")
    for number, (kind, room) in enumerate(world.rooms.items()):
        earlier, onto = {*list(world.rooms)[:number]}, {other for other, weight in room.onto.items() if weight}
        if not (earlier <= onto or earlier & onto & {*sure_rooms}):
            raise ValueError(f"{kind} must open onto an earlier room that every home has")
    _check_named("the routine", _RITUALS, world.rituals, "rituals")
    _check_named("faults", world.faults, _FAULTS, "faults")
    _check_named("witnesses", (role for roles in world.witnesses.values() for role in roles), ROLES, "roles")
    _check_named("sensors", (sensor.role for sensor in world.sensors), ROLES, "roles")

    timed = {name for name, deed in world.deeds.items() if deed.minutes}
    always = {"entrance", "out", *sure_rooms}
    placed = {
        name
        for name, deed in world.deeds.items()
        if any(weight and place.partition("/")[0] in always for place, weight in deed.places.items())
    }
    _check_named("pastimes", world.pastimes, timed, "deeds with minutes")
    asked = [*_DEEDS, *(deed for ritual in world.rituals.values() for deed in ritual)]
    _check_named("a ritual or the routine", asked, placed & timed, "deeds with minutes and a place that every home has")
    for name, deed in world.deeds.items():
        _check_named(name, [*deed.alongside, *deed.broken_by], placed, "deeds with a place that every home has")
        _check_named(name, deed.broken_by, timed, "deeds with minutes")
        if deed.breaks:
            _check_choice(f"{name}/broken_by", deed.broken_by.values())

    _check_choice("pastimes", world.pastimes.values())
    _check_choice("lives", (life.weight for life in world.lives.values()))
    _check_choice("kits", (kit.weight for kit in world.kits.values()))
    for name, kit in world.kits.items():
        _check_named(name, kit.residents, range(1, 13), "numbers of residents")
        _check_choice(f"{name}/residents", kit.residents.values())
    for sensor in world.sensors:
        _check_choice(f"{sensor.name}/ways", sensor.ways.values())


def _check_named(user: str, names: Iterable[object], known: Collection[object], what: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{user} names '{name}', which is not among the {what}")


def _check_choice(what: str, weights: Iterable[float]) -> None:
    if not sum(weights):
        raise ValueError(f"{what} has nothing to choose from")


def _check_numbers(value: Any, path: tuple[str, ...]) -> None:
    if isinstance(value, dict):
        for key, its in value.items():
            _check_numbers(its, (*path, str(key)))
    elif isinstance(value, tuple):
        for one in value:
            _check_numbers(one, path)
    elif isinstance(value, int | float):
        least = _SMALLEST if path[-1] in _POSITIVE or "fitted" in path else 0
        most = 1 if path[-1] == "at" else _LARGEST
        if not least <= value <= most:
            raise ValueError(f"{'/'.join(path)} is {value}, and must be from {least} to {most:,}")
