"""A floor plan: rooms, each opening onto another."""

from dataclasses import dataclass, field

from meanwhile.engine.core.activities import name_for

from .dice import Dice
from .world import World


@dataclass(frozen=True, eq=False)
class Room:
    kind: str
    name: str
    onto: "Room | None" = field(default=None, repr=False)

    @property
    def inwards(self) -> list["Room"]:
        return [self, *self.onto.inwards] if self.onto else [self]

    def way_to(self, other: "Room") -> list["Room"]:
        """Both ends included."""
        here, there = self.inwards, other.inwards
        meeting = next(room for room in here if room in there)
        return here[: here.index(meeting)] + there[there.index(meeting) :: -1]


class Plan:
    """`out` is the world beyond the front door."""

    def __init__(self, world: World, residents: int, dice: Dice) -> None:
        self.rooms: list[Room] = []
        for kind, rules in world.rooms.items():
            count = dice.chance(rules.chance) + dice.chance(rules.second)
            if kind == "bedroom":
                count = max(residents - dice.chance(1 - 0.3 * world.variety), 1) + dice.chance(0.2 * world.variety)
            for _ in range(count):
                choices = {room: rules.onto[room.kind] for room in self.rooms if room.kind in rules.onto}
                name = name_for(next((one for one, odds in rules.also_called.items() if dice.chance(odds)), kind))
                namesakes = sum(room.name.startswith(name) for room in self.rooms)
                name += f" {namesakes + 1}" if namesakes else ""
                self.rooms.append(Room(kind, name, dice.pick(choices) if choices else None))
        self.entrance = self.rooms[0]
        self.out = Room("out", "", self.entrance)

    def of_kind(self, kind: str) -> list[Room]:
        named = {"entrance": self.entrance, "out": self.out}
        return [named[kind]] if kind in named else [room for room in self.rooms if room.kind == kind]
