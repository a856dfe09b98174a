"""A real Home Assistant with a trained model, a month of journal and some labels, for injecting faults."""

import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count

from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.rows import JournalRow
from meanwhile.engine.core.times import DAY, NEVER
from meanwhile.trainer.demo_server.client import Client, wait_for
from meanwhile.trainer.demo_server.play import set_states, zone_with_hour_of
from meanwhile.trainer.demo_server.server import free_port, running, write_config
from meanwhile.trainer.simulator.demo import demo_household
from tests.stored.make import MIDNIGHT, model_for

HOB, TV = "sensor.hob_power", "media_player.tv"
OLD_DAYS = 30


class Home:
    def __init__(self, config):
        self.config, self.folder, self.port = config, config / "meanwhile", free_port()
        self.client, self.household = Client(self.port), demo_household(MIDNIGHT, 1, 1)
        self.model, self.numbers = model_for(self.household.entities.values()), count(1)
        self.server, self.acknowledged = ExitStack(), set()
        self.journal = Journal(self.folder / "journal.db")
        self.log, self.lines_read = config / "output.log", 0

    def set_up(self):
        zone = zone_with_hour_of(self.household.last_dinner)
        write_config(self.config, self.port, {"homeassistant": {"time_zone": zone, "country": "NL"}})
        first = (time.time() // DAY - OLD_DAYS - 20) * DAY
        self.journal.add((JournalRow(first + at, HOB, str(at)) for at in range(0, OLD_DAYS * DAY, 200)), [HOB], 0)
        self.server.enter_context(running(self.config, self.port))
        self.client.onboard()
        self.set_inputs()
        self.client.set_up_starter()
        self.keep_every_reading(HOB)
        self.swap_model()
        self.label()
        self.restart()

    def keep_every_reading(self, entity_id):
        """Make the entity a sure sign that never matches, because the journal then keeps the entity's jitter."""
        (entry,) = self.client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")
        flows = "/api/config/config_entries/subentries/flow"
        flow = self.client.call("POST", flows, json={"handler": [entry["entry_id"], "sure_sign"]})["flow_id"]
        for answer in ({"entity": entity_id, "activity": "Cooking"}, {"state": "-1"}):
            self.client.call("POST", f"{flows}/{flow}", json=answer)

    def set_inputs(self):
        set_states(self.client, self.household, self.household.states_at(self.household.last_dinner - 60))

    def restart(self, while_down=lambda: None, environment=None):
        self.server.close()
        while_down()
        self.server.enter_context(running(self.config, self.port, environment))
        self.client.wait_until_started()
        self.set_inputs()

    def day(self):
        """Read the day of the labels. Reading a day also flushes the journal."""
        return self.client.command("meanwhile/day", date="2020-06-15")

    def label(self):
        start = 1_592_215_200 + (number := next(self.numbers))  # on that day
        fields = {"activity": "cooking", "start": start, "end": start + 1, "happened": True, "source": "panel"}
        self.client.command("meanwhile/labels", add=[{"id": str(number), **fields}], remove=[])
        self.acknowledged.add(str(number))

    def change_hob(self):
        time.sleep(0.002)  # the journal keeps one change a millisecond
        self.client.set_state(HOB, state := f"1.{next(self.numbers):05}", {"unit_of_measurement": "W"})
        return state

    def swap_model(self):
        manifest = replace(self.model.manifest, taught=((0.0, float(next(self.numbers))),))
        self.client.call("POST", "/api/meanwhile/model.meanwhile", data=replace(self.model, manifest=manifest).content)

    def running_model(self):
        (entry,) = self.client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")
        return self.client.call("GET", f"/api/diagnostics/config_entry/{entry['entry_id']}")["data"]["model"]

    def journal_references(self):
        """The hob's states in the journal."""
        self.day()
        return {reading.state for reading in self.journal.read([HOB], 0, NEVER)}

    def repairs(self):
        issues = self.client.command("repairs/list_issues")["issues"]
        return sorted(issue["issue_id"] for issue in issues if issue["domain"] == "meanwhile")

    def kill_when(self, ready, work):
        """Repeat `work` in a thread, and kill Home Assistant as soon as `ready` returns true."""

        def keep_working():
            with suppress(OSError):
                while True:
                    work()

        with ThreadPoolExecutor() as pool:
            working = pool.submit(keep_working)
            while not (ready() or working.done()):
                pass
            assert not working.done(), "the work failed before the kill"
            self.kill()

    def kill(self):
        os.kill(json.loads((self.config / ".ha_run.lock").read_text())["pid"], signal.SIGKILL)

    def state(self, entity_id):
        return self.client.call("GET", f"/api/states/{entity_id}")

    def watching(self):
        return self.state("sensor.meanwhile_watching_tv")["state"]

    def watch_tv(self, on):
        """The more often the TV has been switched lately, the longer the model doubts that it is off."""
        self.client.set_state(TV, "playing" if on else "off", {"device_class": "tv"})
        self.client.set_state("binary_sensor.sofa", "on" if on else "off", {})
        wait_for("recognition", lambda: self.watching() in (("active",) if on else ("idle", "paused")), 600)

    def new_warnings(self):
        """Meanwhile's warnings and errors in the log, since the last call."""
        lines = re.findall(
            r"(?:WARNING|ERROR) .*?\[custom_components.meanwhile.*?\] ([^\x1b\n]*)", self.log.read_text()
        )
        new, self.lines_read = lines[self.lines_read :], len(lines)
        return new

    def check(self, fault, outcome, repairs=()):
        assert self.acknowledged <= {label["id"] for label in self.day()["bars"]}, "a label was lost"
        self.watch_tv(self.watching() != "active")
        wait_for(f"the repairs {repairs}", lambda: self.repairs() == [*repairs])
        listed = ", ".join(repairs) or "none"
        print(f"{fault}: {outcome}; all {len(self.acknowledged)} labels; recognising; repairs: {listed}", flush=True)
