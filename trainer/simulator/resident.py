"""One person, who does one thing after another and is interrupted."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .dice import Dice
from .plan import Plan, Room
from .world import DeedKind, World

MINUTE, HOUR = 60, 3600
_SHORT = 15 * MINUTE


class Stay(NamedTuple):
    """An unbroken part of a deed, in one room. `seat` is what is sat or lain on, if anything."""

    start: float
    end: float
    room: Room
    seat: str


@dataclass
class Deed:
    """`who` is None for what goes on alongside, such as a TV."""

    what: str
    who: int | None
    stays: list[Stay] = field(default_factory=list)


class Habits:
    """How one household does things."""

    def __init__(self, world: World, plan: Plan, dice: Dice) -> None:
        variety = world.variety
        self.places = {
            what: {
                place: dice.around(weight, 1.1 * variety)
                for place, weight in kind.places.items()
                if plan.of_kind(place.partition("/")[0])
            }
            for what, kind in world.deeds.items()
        }
        for settled in ("laundry", "working"):  # the machine and the desk stay where they are
            self.places[settled] = {dice.pick(self.places[settled]): 1}
        self.seconds = {what: MINUTE * dice.within(kind.minutes) for what, kind in world.deeds.items() if kind.minutes}
        self.breaks = {what: dice.within(kind.breaks) / HOUR for what, kind in world.deeds.items() if kind.breaks}
        self.alongside = {
            what: {other: dice.habit(chance, 1.2 * variety) for other, chance in kind.alongside.items()}
            for what, kind in world.deeds.items()
        }


class Resident:
    def __init__(self, who: int, world: World, plan: Plan, habits: Habits, dice: Dice) -> None:
        self._who, self._world, self._plan, self._habits, self._dice = who, world, plan, habits, dice
        self.time, self.slowness = 0.0, 1.0
        self.deeds: list[Deed] = []
        self._room = plan.entrance
        self._pace = dice.within((2, 6))
        self._bladder = HOUR * dice.within((1.5, 4.5))
        self._toilet_due = 0.0
        self._sleeps_on_sofa = dice.chance(world.sofa_beds * (3 if who else 0.5))
        self._pastimes = {
            what: dice.around(weight, 0.8 * world.variety)
            for what, weight in world.pastimes.items()
            if habits.places[what]
        }
        self._rituals = {
            name: {what: dice.habit(chance, 0.9 * world.variety) for what, chance in deeds.items()}
            for name, deeds in world.rituals.items()
        }

    def ritual(self, name: str) -> None:
        for what, chance in self._rituals[name].items():
            just_been = what == "toileting" and self._toilet_due - self.time > 0.8 * self._bladder
            if self._dice.chance(chance / (4 if just_been else 1)):
                self.do(what)

    def pass_time(self, until: float, mostly: str = "") -> None:
        while self.time < until - MINUTE:
            if self.time > self._toilet_due:
                self.do("toileting")
            what = mostly if mostly and self._dice.chance(0.7) else self._dice.pick(self._pastimes)
            self.do(what, min(self.length(what), max(until - self.time, MINUTE)))

    def length(self, what: str) -> float:
        usual = self._habits.seconds[what]
        return self._dice.around(usual * (self.slowness if usual < _SHORT else 1), self._world.deeds[what].spread)

    def do(self, what: str, seconds: float | None = None, *, breakable: bool = True) -> None:
        kind, dice, deed = self._world.deeds[what], self._dice, Deed(what, self._who)
        left = max(self.length(what) if seconds is None else seconds, 5)
        room, seat = self._place(what)
        self.deeds.append(deed)
        while left > 0:
            lasts, cause = self._next_break(what, kind) if breakable else (left, "")
            if kind.roams:
                (room, seat), lasts = self._place(what), MINUTE * dice.within(kind.roams)
            lasts = left if lasts > left - 20 else lasts
            self.time += self._pace * len(self._room.way_to(room))
            deed.stays.append(Stay(self.time, self.time + lasts, room, seat))
            self.time, self._room, left = self.time + lasts, room, left - lasts
            if left > 0 and cause:
                self.do(cause, breakable=False)
        if what == "toileting" or room is self._plan.out:
            self._toilet_due = self.time + dice.around(self._bladder, 0.4)
        self._accompany(deed)

    def _next_break(self, what: str, kind: DeedKind) -> tuple[float, str]:
        if not kind.breaks:
            return float("inf"), ""
        lasts = 30 + self._dice.expovariate(self._habits.breaks[what])
        if not kind.dark and (due := max(self._toilet_due - self.time, 10 * MINUTE)) < lasts:
            return due, "toileting"
        return lasts, self._dice.pick(kind.broken_by)

    def _place(self, what: str) -> tuple[Room, str]:
        kind, _, seat = self._dice.pick(self._habits.places[what]).partition("/")
        if seat == "bed" and self._sleeps_on_sofa:
            kind, seat = "living_room", "sofa"
        rooms = self._plan.of_kind(kind)
        if kind == "bedroom":
            return rooms[max(self._who - 1, 0) % len(rooms) if len(rooms) < self._who + 1 else self._who], seat
        return rooms[0 if what == "laundry" or self._dice.chance(0.5) else -1], seat

    def _accompany(self, deed: Deed) -> None:
        first, last = deed.stays[0], deed.stays[-1]
        for what, chance in self._habits.alongside[deed.what].items():
            if self._dice.chance(chance):
                start, end = first.start, last.end
                if what in self._habits.seconds:
                    start = self._dice.uniform(start, end)
                    end = min(start + self.length(what), end)
                self.deeds.append(Deed(what, None, [Stay(start, end, self._place(what)[0], "")]))
