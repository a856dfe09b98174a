"""What one correction costs, with a year in the journal and 30 reviewed days: python benchmarks/learning.py

A real Home Assistant runs without LiteRT, as on Home Assistant OS. The home is that of teaching.py.
"""

import os
import statistics
import tempfile
import time
from datetime import datetime
from pathlib import Path

import psutil
from teaching import fill, review

from custom_components.meanwhile.storage.journal import Journal
from meanwhile.engine.core.limits import MIB
from meanwhile.engine.core.times import DAY
from meanwhile.trainer.demo_server.client import Client, wait_for
from meanwhile.trainer.demo_server.play import set_states
from meanwhile.trainer.demo_server.server import free_port, running, write_config
from meanwhile.trainer.simulator.demo import demo_household

DAYS, CORRECTIONS, PROBES = 30, 3, 6
PATIENCE_S = 600


def home_assistant():
    return next(child for child in psutil.Process().children() if "homeassistant" in child.cmdline())


def wait_until_idle():
    """Start-up, and the warm-up after it, are over."""
    while home_assistant().cpu_percent(interval=3) > 5:
        pass


def measure(what, client, folder, teach):
    """The file is watched, because asking Home Assistant over and over would add to its CPU time."""
    process, file = home_assistant(), folder / "meanwhile/learned.json.gz"
    wait_until_idle()
    began, cpu, before = time.time(), sum(process.cpu_times()[:2]), process.memory_info().rss
    teach()
    peak = before
    while not (file.exists() and file.stat().st_mtime > began):
        assert time.time() < began + PATIENCE_S, client.command("meanwhile/learning")
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    wait_for("the swap", lambda: not client.command("meanwhile/learning")["busy"])
    print(
        f"{what}: {sum(process.cpu_times()[:2]) - cpu:.1f} s of CPU, {(peak - before) / MIB:.0f} MiB more at the peak,"
        f" running after {time.time() - began:.1f} s"
    )


def add_probes(client):
    """Sure signs, which start an activity at a known moment. They count as stuck after a second, so make no label."""
    entry = client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")[0]["entry_id"]
    flows = "/api/config/config_entries/subentries/flow"
    for number in range(PROBES):
        client.set_state(f"sensor.probe_{number}", "off", {})
        flow = f"{flows}/{client.call('POST', flows, json={'handler': [entry, 'sure_sign']})['flow_id']}"
        client.call("POST", flow, json={"entity": f"sensor.probe_{number}", "activity": f"Probe {number}"})
        client.call("POST", flow, json={"state": "on", "longest": {"seconds": 1}})


def event_delays(client, goes_on):
    """The seconds from the end of a change's second to its activity's new state, for one change a second."""
    delays = []
    for number in range(PROBES):
        if not goes_on():
            break
        client.set_state(f"sensor.probe_{number}", "on", {})
        time.sleep(1.2 - time.time() % 1)
        url = f"/api/states/sensor.meanwhile_probe_{number}"
        state = wait_for("the event", lambda url=url: (one := client.call("GET", url))["state"] != "idle" and one)
        changed, started = map(datetime.fromisoformat, (state["last_changed"], state["attributes"]["started"]))
        delays.append((changed - started).total_seconds())
    time.sleep(2)
    for number in range(PROBES):
        client.set_state(f"sensor.probe_{number}", "off", {})
    return delays


def print_delays(when, delays):
    median, most = 1000 * statistics.median(delays), 1000 * max(delays)
    print(f"{len(delays)} live events {when}: {median:.0f} ms late at the median, and {most:.0f} ms at most")


def main(folder):
    household, port = demo_household((time.time() // DAY - DAYS) * DAY, DAYS, 0), free_port()
    client, meals = Client(port), iter([*household.truth((0, 0)).stretches["cooking"]][::-1])

    def correct():
        start, end = next(meals)
        client.command("meanwhile/answer", activity="cooking", start=start, end=end, happened=False)

    write_config(folder, port, {"homeassistant": {"time_zone": "UTC", "country": "NL"}})
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['ai_edge_litert'] = None")
    environment = os.environ | {"PYTHONPATH": str(folder)}
    fill(journal := Journal(folder / "meanwhile/journal.db"), household)
    print(f"{len(journal.days())} days in the journal, {journal.file_size() / MIB:.0f} MiB")
    with running(folder, port, environment):
        client.onboard()
        set_states(client, household, household.states_at(household.end))
        client.set_up_starter()
        measure(f"{DAYS} days reviewed at once", client, folder, lambda: review(client, household))
        cached = sum(path.stat().st_size for path in folder.glob(".cache/meanwhile/*"))
        learned = (folder / "meanwhile/learned.json.gz").stat().st_size
        print(f"on disk: {cached / MIB:.0f} MiB of replayed days, and {learned / MIB:.1f} MiB that was learned")
    with running(folder, port, environment):  # anew, or the memory that the first fit left would hide the next one's
        client.wait_until_started()
        set_states(client, household, household.states_at(household.end))
        for number in range(CORRECTIONS):
            measure(f"correction {number + 1}", client, folder, correct)
        add_probes(client)
        wait_until_idle()
        print_delays("with no learning", event_delays(client, lambda: True))
        delays = []
        for _ in range(CORRECTIONS):
            wait_until_idle()
            correct()
            time.sleep(1)
            delays += event_delays(client, lambda: client.command("meanwhile/learning")["busy"])
        print_delays("during a fit", delays)
        client.command("meanwhile/reset_learning")
        measure("the first correction, with no day cached", client, folder, correct)
        client.command("meanwhile/reset_learning", undo=True)
        time.sleep(1)
        print_delays("while days are replayed", event_delays(client, lambda: True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
