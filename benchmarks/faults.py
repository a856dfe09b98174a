"""Faults of the disk, on a real Home Assistant: python benchmarks/faults.py [kills] [full] [damage]

It is killed in the middle of writes, its disk is filled, and its files are damaged. After each fault, every label that
was acknowledged must be there, and recognition must follow the TV. Any miss ends the run with an error.

The disk is a small tmpfs that only this process sees, so it needs Linux with user namespaces.
"""

import asyncio
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import aiohttp
import requests

sys.path.insert(0, str(Path(__file__).parent.parent))

from custom_components.meanwhile.journal import Journal, Row
from meanwhile.engine.features import DAY
from meanwhile.trainer.showroom.client import Client, wait_for
from meanwhile.trainer.showroom.play import set_states, zone_where_it_is
from meanwhile.trainer.showroom.server import free_port, prepare, running
from meanwhile.trainer.simulator.demo import demo_household
from tests.stored.make import MIDNIGHT, model_for

HOB, TV = "sensor.hob_power", "media_player.tv"
OLD_DAYS, PAGE = 30, 4096


class Home:
    def __init__(self, config):
        self.config, self.folder, self.port = config, config / "meanwhile", free_port()
        self.client, self.household = Client(self.port), demo_household(MIDNIGHT, 1, 1)
        self.model, self.numbers = model_for(self.household.entities.values()), count(1)
        self.server, self.acknowledged = ExitStack(), set()
        self.journal = Journal(self.folder / "journal.db")

    def set_up(self):
        zone = zone_where_it_is(self.household.last_dinner)
        prepare(self.config, self.port, {"homeassistant": {"time_zone": zone, "country": "NL"}})
        first = (time.time() // DAY - OLD_DAYS - 20) * DAY
        self.journal.add((Row(first + at, HOB, str(at)) for at in range(0, OLD_DAYS * DAY, 200)), [HOB], 0)
        self.server.enter_context(running(self.config, self.port))
        self.client.onboard()
        self.set_inputs()
        self.client.set_up_starter()
        self.swap_model()
        self.label()
        self.restart()

    def set_inputs(self):
        rows = {row.entity_id: row for row in self.household.rows if row.time < self.household.last_dinner - 60}
        set_states(self.client, self.household, rows.values())

    def restart(self, meanwhile=lambda: None):
        self.server.close()
        meanwhile()
        self.server.enter_context(running(self.config, self.port))
        self.client.wait_until_started()
        self.set_inputs()

    def api(self, method, what, **content):
        return self.client.call(method, f"/api/meanwhile/{what}", **content)

    def day(self):
        """Asking for a day has the journal written."""
        return self.api("GET", "day", params={"date": "2020-06-15"})

    def label(self):
        start = 1_592_215_200 + (number := next(self.numbers))  # on that day
        fields = {"activity": "cooking", "start": start, "end": start + 1, "happened": True, "source": "panel"}
        self.api("POST", "labels", json={"add": [{"id": str(number), **fields}], "remove": []})
        self.acknowledged.add(str(number))

    def change_hob(self):
        time.sleep(0.002)  # the journal keeps one change a millisecond
        self.client.set_state(HOB, state := f"1.{next(self.numbers):05}", {"unit_of_measurement": "W"})
        return state

    def swap_model(self):
        manifest = replace(self.model.manifest, taught=((0.0, float(next(self.numbers))),))
        self.api("POST", "model.meanwhile", data=replace(self.model, manifest=manifest).content)

    def running_model(self):
        (entry,) = self.client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")
        return self.client.call("GET", f"/api/diagnostics/config_entry/{entry['entry_id']}")["data"]["model"]

    def journalled(self):
        """The hob's states."""
        self.day()
        return {reading.state for reading in self.journal.read([HOB], 0, time.time())}

    def repairs(self):
        async def ask():
            async with aiohttp.ClientSession() as session, session.ws_connect(f"{self.client.url}/api/websocket") as ws:
                await ws.send_json({"type": "auth", "access_token": token})
                await ws.send_json({"id": 1, "type": "repairs/list_issues"})
                return [await ws.receive_json() for _ in range(3)][-1]["result"]["issues"]

        token = self.client.browser_tokens()["access_token"]
        return sorted(issue["issue_id"] for issue in asyncio.run(ask()) if issue["domain"] == "meanwhile")

    def kill_when(self, ready, work):
        """`work` is done over and over until then."""

        def keep_working():
            with suppress(requests.RequestException):
                while True:
                    work()

        pid = json.loads((self.config / ".ha_run.lock").read_text())["pid"]
        with ThreadPoolExecutor() as pool:
            working = pool.submit(keep_working)
            while not (ready() or working.done()):
                pass
            assert not working.done(), "the work failed before the kill"
            os.kill(pid, signal.SIGKILL)

    def check(self, fault, outcome, repairs=()):
        def watching():
            return self.client.call("GET", "/api/states/sensor.meanwhile_watching_tv")["state"]

        assert self.acknowledged <= {label["id"] for label in self.day()["labels"]}, "a label was lost"
        was_on = watching() == "active"
        self.client.set_state(TV, "off" if was_on else "playing", {"device_class": "tv"})
        self.client.set_state("binary_sensor.sofa", "off" if was_on else "on", {})
        wait_for("recognition", lambda: watching() in (("idle", "paused") if was_on else ("active",)), 200)
        wait_for(f"the repairs {repairs}", lambda: self.repairs() == [*repairs])
        told = ", ".join(repairs) or "none"
        print(f"{fault}: {outcome}; all {len(self.acknowledged)} labels; recognising; repairs: {told}", flush=True)


def being_written(path):
    """SQLite's log has content only from the start of a write to its end."""
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").stat().st_size > 0


def killed_in_a_journal_write(home):
    def work():
        changes.append(home.change_hob())
        home.day()

    changes, before = [], home.journalled()
    home.kill_when(lambda: len(changes) > 20 and being_written(home.folder / "journal.db"), work)
    cut_off = being_written(home.folder / "journal.db")
    home.restart()
    wait_for("the journal", lambda: before | {*changes[:-1]} <= home.journalled())
    home.check(f"killed {'in' if cut_off else 'just after'} a journal write", "the journal has all that was written")


def killed_in_a_label_edit(home, name):
    enough = len(home.acknowledged) + 200
    home.kill_when(lambda: len(home.acknowledged) > enough and being_written(home.folder / name), home.label)
    cut_off = being_written(home.folder / name)
    home.restart()
    home.check(f"killed {'in' if cut_off else 'just after'} a write to {name}", "nothing was set aside")


def killed_in_a_model_swap(home, moment, pattern):
    before, files = home.running_model(), {*home.folder.glob(pattern)}
    home.kill_when(lambda: {*home.folder.glob(pattern)} - files, home.swap_model)
    home.restart()
    after = home.running_model()
    assert after != "starter"
    home.check(f"killed {moment}", f"the {'old' if after == before else 'new'} model runs")


def kills(home):
    killed_in_a_journal_write(home)
    killed_in_a_label_edit(home, "labels.db")
    killed_in_a_label_edit(home, "labels.spare.db")
    killed_in_a_model_swap(home, "while a model's file is written", "models/tmp*")
    killed_in_a_model_swap(home, "between a model's file and the entry", "models/*.meanwhile")


def full_disk(home):
    with suppress(OSError), (home.config / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(PAGE))
    changes, model = {home.change_hob() for _ in range(20)}, home.running_model()
    for work in (home.label, home.swap_model):
        with suppress(requests.HTTPError):
            work()
            raise AssertionError("the disk is not full")
    home.check("a full disk", "a label and a model are refused", ["cannot_write"])
    (home.config / "filler").unlink()
    home.label()
    assert home.running_model() == model
    wait_for("the changes that waited", lambda: changes <= home.journalled())
    home.check("room again", "the changes that waited are in the journal")


def damaged(home, path, page, *, while_running=False):
    """Returns once the file is set aside as it was."""
    spoilt = []

    def spoil():
        with path.open("r+b") as file:
            file.seek(page * PAGE)
            file.write(b"\xff" * PAGE)
        spoilt.append(path.read_bytes())

    def is_set_aside():
        home.day()
        with suppress(requests.JSONDecodeError):  # it is CSV, of the whole journal
            home.api("GET", "history.csv")
        return spoilt[0] in [one.read_bytes() for one in home.folder.glob(f"damaged/*/{path.name}")]

    if while_running:
        spoil()
    else:
        home.restart(spoil)
    wait_for(f"{path.name} to be set aside", is_set_aside)


def damaged_files(home):
    told, path = ["damaged_files"], home.folder / "journal.db"
    for page, while_running in ((path.stat().st_size // PAGE // 2, True), (0, False)):
        change = home.change_hob()
        wait_for("the journal", lambda change=change: change in home.journalled())
        days = len(home.journal.days())
        damaged(home, path, page, while_running=while_running)
        wait_for("the recorder's changes", lambda change=change: change in home.journalled())
        outcome = f"set aside; {len(home.journal.days())} of {days} days are left"
        home.check(f"page {page} of the journal damaged", outcome, told)
    damaged(home, home.folder / "timeline.db", 0)
    home.check("the timeline damaged", "set aside and begun anew", told)
    for name, page, while_running in (("labels.db", 1, True), ("labels.spare.db", 2, False), ("labels.db", 0, False)):
        damaged(home, home.folder / name, page, while_running=while_running)
        home.check(f"page {page} of {name} damaged", "set aside and restored", told)

    earlier = home.running_model()
    home.swap_model()
    damaged(home, home.folder / "models" / home.running_model(), 10)
    assert home.running_model() == earlier
    home.check("the model damaged", "set aside; the one before runs", [*told, "unusable_model"])
    home.swap_model()
    home.check("a model uploaded", "it runs", told)


TRIALS = {"kills": kills, "full": full_disk, "damage": damaged_files}


@contextmanager
def log_shown_on_failure(config):
    try:
        yield
    except Exception:
        print((config / "output.log").read_text()[-5000:], file=sys.stderr)
        raise


def try_all(config):
    home = Home(config)
    with home.server, log_shown_on_failure(config):
        home.set_up()
        for name in sys.argv[1:] or TRIALS:
            TRIALS[name](home)


if __name__ == "__main__":
    if disk := os.environ.get("MEANWHILE_FAULTS_DISK"):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "meanwhile", disk], check=True)
        try_all(Path(disk))
    else:
        with tempfile.TemporaryDirectory() as name:
            alone = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
            sys.exit(subprocess.run(alone, env=os.environ | {"MEANWHILE_FAULTS_DISK": name}, check=False).returncode)
