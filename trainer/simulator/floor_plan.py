"""A floor plan: rooms, each opening onto another."""

from dataclasses import dataclass, field

from meanwhile.engine.core.activities import name_for

from .rng import Rng
from .world import World


@dataclass(frozen=True, eq=False)
class Room:
    kind: str
    name: str
    onto: Room | None = field(default=None, repr=False)

    @property
    def path_to_entrance(self) -> list[Room]:
        return [self, *self.onto.path_to_entrance] if self.onto else [self]

    def path_to(self, other: Room) -> list[Room]:
        """The rooms on the way to another room, with both ends."""
        here, there = self.path_to_entrance, other.path_to_entrance
        junction = next(room for room in here if room in there)
        return here[: here.index(junction)] + there[there.index(junction) :: -1]


class FloorPlan:
    """`out` is the pseudo-room beyond the front door."""

    def __init__(self, world: World, residents: int, rng: Rng) -> None:
        self.rooms: list[Room] = []
        self._sharing = rng.bernoulli(1 - 0.2 * world.variety)  # whether the first two residents share a bedroom
        for kind, rules in world.rooms.items():
            count = rng.bernoulli(rules.chance) + rng.bernoulli(rules.second)
            if kind == "bedroom":
                count = max(residents - self._sharing, 1) + rng.bernoulli(0.2 * world.variety)
            for _ in range(count):
                choices = {room: rules.onto[room.kind] for room in self.rooms if room.kind in rules.onto}
                name = name_for(
                    next(
                        (
                            other_name
                            for other_name, probability in rules.also_called.items()
                            if rng.bernoulli(probability)
                        ),
                        kind,
                    )
                )
                same_named = sum(room.name.startswith(name) for room in self.rooms)
                name += f" {same_named + 1}" if same_named else ""
                self.rooms.append(Room(kind, name, rng.weighted_choice(choices) if choices else None))
        self.entrance = self.rooms[0]
        self.out = Room("out", "", self.entrance)

    def bedroom_of(self, person: int) -> Room:
        bedrooms = self.of_kind("bedroom")
        return bedrooms[max(person - self._sharing, 0) % len(bedrooms)]

    def of_kind(self, kind: str) -> list[Room]:
        named = {"entrance": self.entrance, "out": self.out}
        return [named[kind]] if kind in named else [room for room in self.rooms if room.kind == kind]
