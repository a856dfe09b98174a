"""Home Assistant is down for hours, the clock is wrong, every input fails at once, and a sensor reports nonsense."""

import os
import time
from datetime import datetime
from pathlib import Path

from faults_home import HOB

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.input import MAX_DROPOUT_S
from meanwhile.trainer.demo_server.client import wait_for

WATCHING = "sensor.meanwhile_watching_tv"
OUTAGE_S = 8 * 3600


class Clock:
    """Home Assistant's wall clock, through libfaketime. Its monotonic clock runs true, as it does when NTP steps."""

    def __init__(self, home):
        self._file = home.config / "clock"
        library = next(Path("/usr/lib").glob("**/faketime/libfaketimeMT.so.1"), None)
        assert library, "install libfaketime"
        self.environment = os.environ | {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # that fix makes Python's threads very slow
        }

    def set(self, ahead):
        (draft := self._file.with_suffix(".new")).write_text(f"{ahead:+}\n")
        draft.replace(self._file)


def outages(home):
    (clock := Clock(home)).set(ahead := 0)
    home.restart(environment=clock.environment)
    for fault in ("stopped", "killed"):
        home.watch_tv(True)
        time.sleep(90)
        home.change_hob()  # after a kill, the last change is the last sign of life
        time.sleep(5)
        down = time.time() + ahead
        if fault == "killed":
            home.kill()
        ahead += OUTAGE_S
        home.restart(lambda ahead=ahead: clock.set(ahead), clock.environment)
        (end,) = wait_for("the episode", lambda down=down: _episode_ends(home, down))
        assert abs(end - down) < 10, f"the episode ends {end - down:.0f} s after the outage began"
        home.check(f"{fault} for eight hours", f"the episode ends {end - down:+.0f} s from then")


def _episode_ends(home, down):
    """The ends of the calendar's TV episodes that were under way in the minute before `down`."""
    period = {"start": iso(down - 70), "end": iso(down)}
    entries = home.client.call("GET", "/api/calendars/calendar.meanwhile_timeline", params=period)
    return [
        datetime.fromisoformat(entry["end"]["dateTime"]).timestamp()
        for entry in entries
        if entry["summary"] == "Watching TV"
    ]


def continues_through(home, fault, work):
    """Watching TV, which began before the fault, is one episode throughout. The jump is logged once."""
    home.watch_tv(True)
    episode, days, _ = home.state(WATCHING)["attributes"]["episode"], {*home.journal.days()}, home.new_warnings()
    work()
    warnings = wait_for("the warning about the jump", home.new_warnings)
    change = home.change_hob()
    wait_for("the journal", lambda: change in home.journal_references())
    assert (home.watching(), home.state(WATCHING)["attributes"]["episode"]) == ("active", episode)
    assert days <= {*home.journal.days()}, "a day of the journal was lost"
    (warning,) = warnings + home.new_warnings()
    home.label()
    home.check(fault, f"the episode goes on; every day of the journal; told once: {warning!r}")


def wrong_clock(home):
    def boot_without_a_clock():
        home.restart(lambda: clock.set(-3 * 365 * DAY), clock.environment)
        home.change_hob()
        home.day()
        time.sleep(5)
        assert home.watching() == "active"
        clock.set(0)

    (clock := Clock(home)).set(0)
    home.restart(environment=clock.environment)
    continues_through(home, "the clock set an hour on", lambda: clock.set(3600))
    continues_through(home, "the clock set an hour back", lambda: clock.set(0))
    continues_through(home, "the clock set two months on", lambda: clock.set(60 * DAY))
    continues_through(home, "the clock set two months back", lambda: clock.set(0))
    continues_through(home, "a boot three years behind, then NTP", boot_without_a_clock)
    home.restart()


def all_unavailable(home):
    home.watch_tv(True)
    home.new_warnings()
    for entity_id in home.household.entities:
        home.client.set_state(entity_id, "unavailable", {})
    began = time.monotonic()
    wait_for("the entities to be unavailable", lambda: home.watching() == "unavailable", MAX_DROPOUT_S + 60)
    waited = time.monotonic() - began
    assert home.state("sensor.meanwhile_concurrent_activities")["state"] == "unavailable"
    time.sleep(40)  # past another tick
    home.set_inputs()
    wait_for("the entities to be back", lambda: home.watching() != "unavailable")
    (warning,) = home.new_warnings()
    home.check("every input unavailable", f"unavailable after {waited:.0f} s, and back; told once: {warning!r}")


def nonsense(home):
    def cooking():
        return home.state("sensor.meanwhile_cooking")["state"]

    def hob(state):
        home.client.set_state(HOB, state, {"unit_of_measurement": "W"})
        time.sleep(2)

    home.new_warnings()
    for state in ("nan", "inf", "-Infinity", "1e999", "4294967295", "-9999", "error"):
        hob(state)
        assert cooking() == "idle"
        hob("1.0")
    hob("1800")
    wait_for("cooking to start", lambda: cooking() == "active", 200)
    hob("1.0")
    (warning,) = home.new_warnings()
    home.check("NaN, infinity and text from the hob", f"none is cooking, but 1800 W is; told once: {warning!r}")
