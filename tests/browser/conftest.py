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
from pytest_socket import enable_socket

from meanwhile.trainer.demo_server.client import FLOWS, Client, wait_for
from meanwhile.trainer.demo_server.play import zone_with_hour_of
from meanwhile.trainer.demo_server.server import free_port, running, write_config

DAYS = 3
SPEAKER = "media_player.kitchen_speaker"


class Home:
    """The demo's last days are in the recorder, it is dinner time, and somebody has played music each day."""

    def __init__(self, household, folder):
        self.household, self.folder, self.client, self.page = household, folder, Client(free_port()), None
        self.zone, self.shift = zone_with_hour_of(household.last_dinner), time.time() - household.last_dinner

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
            for period in self.music(ago)
            for at, state in zip(period, ("playing", "idle"), strict=True)
        ]
        first = self.midnight(DAYS).timestamp() - 6 * 3600
        return sorted(row for row in [(first, SPEAKER, "idle"), *rows] if first <= row[0] < time.time() - 600)

    def day(self, ago):
        """Read a day as the Day page does."""
        date = str(self.midnight(ago).date())
        day = self.client.command("meanwhile/day", date=date)
        if day["replay"]:
            day["guesses"][:0] = self.client.command("meanwhile/replay", date=date)["guesses"]
            day |= self.client.command("meanwhile/bars", date=date, until=day["until"], guesses=day["guesses"])
        return day

    def wait_for_the_journal(self):
        date = str(self.midnight(0).date())
        wait_for("the journal", lambda: self.client.command("meanwhile/day", date=date)["inputs"])

    def edit(self, ago, **change):
        day = self.day(ago)
        seen = {key: day[key] for key in ("until", "guesses", "revision")}
        seen |= {
            "date": str(self.midnight(ago).date()),
            "activities": [activity["id"] for activity in day["activities"]],
        }
        self.client.command("meanwhile/edit", **seen, change=change)

    def state(self, activity):
        return self.client.call("GET", f"/api/states/sensor.meanwhile_{activity}")["state"]

    def set(self, states):
        for entity_id, state in states.items():
            self.client.set_state(entity_id, state, self.client.call("GET", f"/api/states/{entity_id}")["attributes"])

    def wait_for(self, what, find, patience=60):
        """The browser's requests go through only while Playwright is waiting."""
        return wait_for(what, lambda: self.page.wait_for_timeout(50) or find(), patience)

    def see(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible(timeout=30_000)

    def double_click(self, button, until):
        """The second click lands on whatever is under the pointer once the first has been saved."""
        button.click()
        expect(until).to_be_visible(timeout=60_000)
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def wait_until_saved(self):
        expect(self.page.locator("meanwhile-day [aria-busy=false]")).to_be_visible(timeout=60_000)

    def screenshot_on_a_phone(self, name):
        if os.environ.get("MEANWHILE_SCREENSHOTS"):
            size = self.page.viewport_size
            self.page.set_viewport_size({"width": 360, "height": 740})
            self.page.emulate_media(color_scheme="dark")
            self.screenshot(f"{name}-on-a-phone")
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme="light")

    def screenshot(self, name):
        if folder := os.environ.get("MEANWHILE_SCREENSHOTS"):
            self.page.wait_for_timeout(1000)
            self.page.screenshot(path=Path(folder) / f"{name}.png")


@pytest.fixture(autouse=True)
def verify_cleanup():
    """Disables Home Assistant's check for leftover threads, because Playwright's thread ends just after that check."""


@pytest.fixture
def browser(socket_enabled):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def served(tmp_path_factory, household):
    """The tests of one file share a Home Assistant."""
    enable_socket()
    folder = tmp_path_factory.mktemp("config")
    home = Home(household, folder)
    client = home.client
    port = int(client.url.rpartition(":")[2])
    dashboards = {"my-card": {"mode": "yaml", "filename": "card.yaml", "title": "Card"}}
    write_config(
        folder,
        port,
        {"homeassistant": {"time_zone": home.zone, "country": "NL"}, "lovelace": {"dashboards": dashboards}},
    )
    (folder / "card.yaml").write_text("views: [{cards: [{type: 'custom:meanwhile-card'}]}]")
    shutil.copytree(Path(__file__).parent.with_name("big_home"), folder / "custom_components/big_home")
    (folder / "history.json").write_text(json.dumps(home.history))
    with running(folder, port):
        client.onboard()
        client.call("POST", FLOWS, json={"handler": "big_home"})
        # Home Assistant saves a sign-in after a delay, and a stop within that delay can lose it.
        users = folder / ".storage/auth"
        wait_for("the sign-in to be saved", lambda: users.exists() and client.url in users.read_text())
    # Restart, because the recorder learns how far back it reaches when it starts.
    with running(folder, port):
        client.wait_until_started()
        yield home
    assert not re.search("custom_components.meanwhile|integration 'meanwhile'", (folder / "output.log").read_text())


@pytest.fixture
def home(served, browser):
    client, errors = served.client, []
    window = browser.new_context(
        viewport={"width": 1200, "height": 900}, service_workers="block", base_url=client.url, has_touch=True
    )
    window.route(lambda url: not url.startswith(client.url) or "/api/brands" in url, lambda route: route.abort())
    window.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(client.browser_tokens()))}")
    window.on("weberror", lambda failure: errors.append(failure.error.stack or ""))
    window.set_default_timeout(25_000)
    served.page = window.new_page()
    yield served
    served.screenshot("last")
    browser.close()
    assert not [stack for stack in errors if "meanwhile_frontend" in stack]
