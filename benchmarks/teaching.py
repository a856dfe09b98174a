"""The panel and `retrain`, with a year in the journal: python benchmarks/teaching.py

A real Home Assistant gets the demo's household, repeated, with a hob plug that reports every ten seconds.
The last fifteen whole days are reviewed.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.rows import JournalRow
from meanwhile.engine.core.times import DAY
from meanwhile.trainer.demo_server.client import Client
from meanwhile.trainer.demo_server.play import set_states
from meanwhile.trainer.demo_server.server import free_port, running, write_config
from meanwhile.trainer.simulator.demo import demo_household

DAYS, YEAR = 15, 360


def fill(journal, household):
    hob = [row for row in household.rows if row.entity_id == "sensor.hob_power"]
    chatter = [
        row._replace(time=at, state=f"{float(row.state) + at % 7 / 10:.1f}")
        for row, after in zip(hob, [*(row.time for row in hob[1:]), household.end], strict=True)
        for at in range(int(row.time) + 10, int(after), 10)
    ]
    for back in range(0, YEAR * DAY, int(household.end - household.start)):
        rows = (JournalRow(row.time - back, row.entity_id, row.state) for row in [*household.rows, *chatter])
        journal.add(rows, list(household.entities), household.end)


def review(client, household):
    stretches = {**household.truth((0, 0)).stretches, "reviewed": [(household.start, household.end)]}
    fields = [
        {"id": f"{key}{start}", "activity": key, "start": start, "end": end, "happened": True, "source": "panel"}
        for key, periods in stretches.items()
        for start, end in periods
    ]
    client.command("meanwhile/labels", add=fields, remove=[])


def time_the_panel(client):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=client.url)
        page.route(lambda url: not url.startswith(client.url) or "/api/brands" in url, lambda route: route.abort())
        page.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(client.browser_tokens()))}")
        page.goto("/meanwhile/day")
        page.locator("meanwhile-lanes").wait_for()
        for ago in (2, 9, 200):
            began = time.perf_counter()
            page.get_by_label("Day", exact=True).fill(time.strftime("%F", time.gmtime(time.time() - ago * DAY)))
            page.locator("meanwhile-lanes svg").first.wait_for()
            opened = time.perf_counter() - began
            page.get_by_text("Pale stretches").wait_for()
            print(f"{ago} days ago: open in {opened:.2f} s, and replayed after {time.perf_counter() - began:.1f} s")
        for name, words in ("Questions", "three days that|These answers"), ("Model", "has not learned from"):
            began = time.perf_counter()
            page.get_by_role("link", name=name).click()
            page.locator(f"text=/{words}/").wait_for()
            print(f"{name}: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    household, port = demo_household((time.time() // DAY - DAYS) * DAY, DAYS, 0), free_port()
    client = Client(port)
    with tempfile.TemporaryDirectory() as name:
        write_config(Path(name), port, {"homeassistant": {"time_zone": "UTC", "country": "NL"}})
        fill(journal := Journal(Path(name) / "meanwhile/journal.db"), household)
        print(f"{len(journal.days())} days in the journal, {journal.file_size() / 2**20:.0f} MiB")
        with running(Path(name), port):
            client.onboard()
            set_states(client, household, household.states_at(household.end))
            client.set_up_starter()
            client.command("meanwhile/switch_learning", enabled=False)  # so that the Model page has days to score
            review(client, household)
            time_the_panel(client)
            began, token = time.perf_counter(), client.browser_tokens()["access_token"]
            command = [Path(sys.executable).with_name("meanwhile"), "retrain", "--url", client.url, "--yes"]
            subprocess.run(command, env=os.environ | {"MEANWHILE_TOKEN": token}, check=True)
            print(f"retrain: {time.perf_counter() - began:.0f} s")
