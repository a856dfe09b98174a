"""A real browser, on a real Home Assistant with 1,500 entities.

Set MEANWHILE_SCREENSHOTS to a folder to keep a picture of each screen.
"""

import json
import os
import re
import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect, sync_playwright

from meanwhile.trainer.showroom.client import FLOWS, Client, wait_for
from meanwhile.trainer.showroom.play import zone_where_it_is
from meanwhile.trainer.showroom.server import free_port, prepare, running

DAYS = 3
SPEAKER = "media_player.kitchen_speaker"


class Home:
    """The demo's last days are in the recorder, it is dinner time, and somebody has played music each day."""

    def __init__(self, household):
        self.household, self.client, self.page = household, Client(free_port()), None
        self.zone, self.shift = zone_where_it_is(household.last_dinner), time.time() - household.last_dinner

    def midnight(self, ago):
        today = datetime.now(ZoneInfo(self.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
        return today - timedelta(days=ago)

    def music(self, ago):
        return [
            (self.midnight(ago).timestamp() + 3600 * hour, self.midnight(ago).timestamp() + 3600 * (hour + 1))
            for hour in (8 + ago, 18 + ago)
        ]

    @property
    def history(self):
        rows = [row._replace(time=row.time + self.shift) for row in self.household.rows]
        rows += [
            (at, SPEAKER, state)
            for ago in range(1, DAYS + 1)
            for one in self.music(ago)
            for at, state in zip(one, ("playing", "idle"), strict=True)
        ]
        first = self.midnight(DAYS).timestamp() - 6 * 3600
        return sorted(row for row in [(first, SPEAKER, "idle"), *rows] if first <= row[0] < time.time() - 600)

    def state(self, activity):
        return self.client.call("GET", f"/api/states/sensor.meanwhile_{activity}")["state"]

    def set(self, states):
        for entity_id, state in states.items():
            self.client.set_state(entity_id, state, self.client.call("GET", f"/api/states/{entity_id}")["attributes"])

    def wait_for(self, what, find, patience=60):
        """The browser's requests go through only while Playwright is waiting."""
        return wait_for(what, lambda: self.page.wait_for_timeout(50) or find(), patience)

    def see(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible(timeout=30_000)

    def look(self, name):
        if folder := os.environ.get("MEANWHILE_SCREENSHOTS"):
            self.page.wait_for_timeout(1000)
            self.page.screenshot(path=Path(folder) / f"{name}.png")


@pytest.fixture(autouse=True)
def verify_cleanup():
    """In place of Home Assistant's check for leftover threads: Playwright's own ends a moment after it."""


@pytest.fixture
def home(tmp_path, household, socket_enabled):
    home = Home(household)
    client, errors = home.client, []
    port = int(client.url.rpartition(":")[2])
    dashboards = {"my-card": {"mode": "yaml", "filename": "card.yaml", "title": "Card"}}
    prepare(
        tmp_path,
        port,
        {"homeassistant": {"time_zone": home.zone, "country": "NL"}, "lovelace": {"dashboards": dashboards}},
    )
    (tmp_path / "card.yaml").write_text("views: [{cards: [{type: 'custom:meanwhile-card'}]}]")
    shutil.copytree(Path(__file__).parent.with_name("big_home"), tmp_path / "custom_components/big_home")
    (tmp_path / "history.json").write_text(json.dumps(home.history))
    with running(tmp_path, port):
        client.onboard()
        client.call("POST", FLOWS, json={"handler": "big_home"})
    # Anew, because the recorder learns how far back it reaches when it starts.
    with running(tmp_path, port), sync_playwright() as playwright:
        client.wait_until_started()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        home.page = page = browser.new_page(
            viewport={"width": 1200, "height": 900}, service_workers="block", base_url=client.url
        )
        page.route(lambda url: not url.startswith(client.url) or "/api/brands" in url, lambda route: route.abort())
        page.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(client.browser_tokens()))}")
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        page.set_default_timeout(25_000)
        yield home
        home.look("last")
        browser.close()
    assert not [stack for stack in errors if "meanwhile_frontend" in stack]
    assert not re.search("custom_components.meanwhile|integration 'meanwhile'", (tmp_path / "output.log").read_text())
