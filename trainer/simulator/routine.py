"""What the two residents do, day by day."""

import random
from collections.abc import Iterator
from typing import NamedTuple

MINUTE, HOUR = 60, 3600


class Deed(NamedTuple):
    """Somebody does `what`: an activity, or something unlabelled such as answering the door."""

    what: str
    start: float
    end: float


class Resident:
    """Does one thing after another, with a short walk between them."""

    def __init__(self, time: float, dice: random.Random, deeds: list[Deed]) -> None:
        self.time = time
        self._dice = dice
        self._deeds = deeds

    def spend(self, what: str, least_minutes: float, most_minutes: float) -> None:
        self.until(what, self.time + self._dice.uniform(least_minutes, most_minutes) * MINUTE)

    def until(self, what: str, end: float) -> None:
        if end > self.time + 20:
            self._deeds.append(Deed(what, round(self.time), round(end)))
            self.time = end + self._dice.uniform(4, 12)

    def cook(self, *, interrupted: bool, most_minutes: float = 18) -> None:
        self.spend("cooking", 3 if interrupted else 9, most_minutes)
        if interrupted:
            self.spend("answering_door", 2, 5)
            self.spend("cooking", 8, 16)


def live(midnight: float, days: int, dice: random.Random) -> Iterator[Deed]:
    """On the last evening the doorbell soon rings, with dinner on the hob and the TV on."""
    bedtime = midnight
    for day in range(days):
        today, deeds = midnight + day * 24 * HOUR, list[Deed]()
        cook = Resident(bedtime, dice, deeds)
        cook.until("sleeping", today + dice.uniform(6.2, 8.2) * HOUR)
        _daytime(cook, today, dice)
        _evening(cook, Resident(cook.time, dice, deeds), dice, last=day == days - 1)
        cook.until("pottering", today + dice.uniform(22.3, 23.6) * HOUR)
        cook.spend("toileting", 1.5, 4)
        bedtime = cook.time
        yield from deeds
    yield Deed("sleeping", round(bedtime), midnight + days * 24 * HOUR)


def _daytime(resident: Resident, today: float, dice: random.Random) -> None:
    resident.spend("toileting", 1.5, 4)
    resident.spend("pottering", 2, 15)
    resident.spend("showering", 6, 14)
    resident.spend("pottering", 5, 20)
    if dice.random() < 0.5:
        resident.cook(interrupted=False)
    resident.spend("eating", 10, 20)
    if dice.random() < 0.4:
        resident.spend("watching_tv", 20, 70)
        resident.until("pottering", today + dice.uniform(11, 13) * HOUR)
        resident.cook(interrupted=dice.random() < 0.5)
        resident.spend("eating", 15, 30)
    resident.spend("pottering", 5, 25)
    resident.until("away", today + dice.uniform(17, 18.3) * HOUR)
    resident.spend("pottering", 5, 20)
    resident.spend("toileting", 1.5, 4)


def _evening(cook: Resident, viewer: Resident, dice: random.Random, *, last: bool) -> None:
    doorbell = last or dice.random() < 0.6
    viewer.spend("pottering", 1, 8)
    cook.spend("pottering", 10, 25)
    cook.cook(interrupted=doorbell, most_minutes=5 if last else 18)
    viewer.until("watching_tv" if doorbell or dice.random() < 0.5 else "pottering", cook.time)
    cook.spend("eating", 18, 35)
    cook.spend("pottering", 10, 40)
    cook.spend("watching_tv", 25, 60)
    if dice.random() < 0.6:
        cook.spend("toileting", 2, 4)
        cook.spend("watching_tv", 20, 50)
