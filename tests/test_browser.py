"""A new user, in a real browser, against a real Home Assistant with 1,500 entities.

Set MEANWHILE_SCREENSHOTS to a folder to keep a picture of each screen.
"""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from meanwhile.trainer.showroom.client import Client, wait_for
from meanwhile.trainer.showroom.play import zone_where_it_is
from meanwhile.trainer.showroom.server import free_port, prepare, running

FLOWS = "/api/config/config_entries/flow"


@pytest.fixture
def client(tmp_path, household, socket_enabled):
    """The demo's last two days are in the recorder, and it is dinner time."""
    port, shift = free_port(), time.time() - household.last_dinner
    prepare(tmp_path, port, {"homeassistant": {"time_zone": zone_where_it_is(household.last_dinner), "country": "NL"}})
    shutil.copytree(Path(__file__).with_name("big_home"), tmp_path / "custom_components/big_home")
    rows = [row for row in household.rows if -2.2 * 86400 < row.time - household.last_dinner < -600]
    (tmp_path / "history.json").write_text(json.dumps([row._replace(time=row.time + shift) for row in rows]))
    client = Client(port)
    with running(tmp_path, port):
        client.onboard()
        client.call("POST", FLOWS, json={"handler": "big_home"})
    with running(tmp_path, port):  # the recorder learns how far back it reaches when it starts
        client.wait_until_started()
        yield client


@pytest.fixture
def page(client):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 1000}, service_workers="block", base_url=client.url)
        page.route(lambda url: not url.startswith(client.url) or "/api/brands" in url, lambda route: route.abort())
        page.add_init_script(f"localStorage.hassTokens = {json.dumps(json.dumps(client.browser_tokens()))}")
        page.set_default_timeout(60_000)
        yield page
        look(page, "last")
        browser.close()


def look(page, name):
    if folder := os.environ.get("MEANWHILE_SCREENSHOTS"):
        page.wait_for_timeout(1000)
        page.screenshot(path=Path(folder) / f"{name}.png")


def see(page, words):
    expect(page.get_by_text(words).first).to_be_visible(timeout=60_000)


def test_a_new_user_gets_to_live_activities_by_accepting_the_defaults(page, client, tmp_path):
    page.goto("/config/integrations/dashboard")
    page.get_by_role("button", name="Add integration").click()
    page.locator("dialog-add-integration input").first.fill("Meanwhile")
    page.locator("ha-integration-list-item").get_by_text("Meanwhile").click()
    see(page, re.compile(r"60 of your 1,5\d\d entities"))
    look(page, "found")
    page.get_by_role("button", name="Next").click()
    see(page, "Sensed well")
    expect(page.get_by_role("row", name="Cooking")).to_contain_text("min")
    look(page, "senses")
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("button", name="Finish").wait_for()
    look(page, "done")
    page.get_by_role("button", name="Finish").click()

    def state(activity):
        return client.call("GET", f"/api/states/sensor.meanwhile_{activity}")["state"]

    wait_for("the warm-up", lambda: state("cooking") == "idle")
    for entity_id, value in (
        ("binary_sensor.kitchen_motion", "on"),
        ("binary_sensor.fridge_door", "on"),
        ("sensor.hob_power", "1800"),
    ):
        client.set_state(entity_id, value, client.call("GET", f"/api/states/{entity_id}")["attributes"])
    wait_for("cooking", lambda: state("cooking") == "active", 10)
    page.goto("/config/integrations/integration/meanwhile")
    see(page, "Add a sure sign")
    look(page, "integration")
    page.locator("ha-config-entry-device-row").first.click()
    see(page, "Active")
    look(page, "entities")
    assert len(list((tmp_path / "blueprints/automation/meanwhile").iterdir())) == 4
    log = (tmp_path / "output.log").read_text()
    assert not re.search("custom_components.meanwhile|integration 'meanwhile'", log)
