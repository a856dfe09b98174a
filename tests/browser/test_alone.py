"""The shipped panel and card in a browser alone, for times and races that a real Home Assistant cannot give."""

import shutil
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import sync_playwright

BUILT = Path(__file__).parent.parent.parent / "custom_components/meanwhile/frontend"
ZONE = "Europe/Berlin"
# Every request is noted, and gets the one answer unless it is among the next `refusals` saves.
SHOW = """([tag, time_zone, answer]) => {
  Object.assign(window, { asked: [], refusals: 0 });
  const calendar = { entity_id: "calendar.timeline", platform: "meanwhile", translation_key: "timeline" };
  const hass = {
    states: {},
    entities: { calendar },
    config: { time_zone },
    locale: { language: "en", time_format: "24" },
    fetchWithAuth: async (path, init) => {
      asked.push({ path, ...JSON.parse(init?.body ?? "{}") });
      const refused = init?.body && refusals-- > 0;
      return refused ? Response.json({ message: "the disk is full" }, { status: 500 }) : Response.json(answer);
    },
  };
  document.body.append(Object.assign(document.createElement(tag), { hass }));
}"""


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


@pytest.fixture
def page(socket_enabled):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.evaluate("customElements.define('home-assistant', class extends HTMLElement {})")
        for name in ("panel.js", "card.js"):
            page.add_script_tag(path=BUILT / name, type="module")
        page.wait_for_function("['meanwhile-day', 'meanwhile-card'].every((name) => customElements.get(name))")
        yield page


def show_day(page, until, *stretches):
    day = {"start": at("2027-01-04"), "end": at("2027-01-05"), "until": until, "labels": [], "inputs": []}
    day["activities"] = [{"id": "cooking", "name": "Cooking", "max_pause": 900}]
    day["shown"] = [{"activity": "cooking", "start": start, "end": end} for start, end in stretches]
    page.evaluate(SHOW, ["meanwhile-day", ZONE, day])


def saved(page):
    added = page.wait_for_function("asked.find((request) => request.add)?.add").json_value()
    return [(label["start"], label["end"], label["happened"]) for label in added]


@pytest.mark.parametrize(("day", "midnight"), [("2027-03-28", "2027-03-27T23:00"), ("2026-10-25", "2026-10-24T22:00")])
def test_the_cards_day_begins_at_midnight_when_the_clocks_change(page, day, midnight):
    page.clock.set_fixed_time(at(f"{day} 15:00"))
    page.evaluate(SHOW, ["meanwhile-card", ZONE, []])
    assert f"?start={midnight}:00.000Z&" in page.wait_for_function("asked[0]?.path").json_value()


def test_a_stretch_can_be_made_to_end_at_midnight(page):
    show_day(page, at("2027-01-05"), (at("2027-01-04 22:00"), at("2027-01-04 23:00")))
    page.get_by_role("button", name="Cooking, 22:00").click()
    page.get_by_label("To", exact=True).fill("00:00")
    page.get_by_label("To", exact=True).blur()
    assert saved(page) == [(at("2027-01-04 22:00"), at("2027-01-05"), True)]


def test_a_stretch_that_is_drawn_from_the_future_ends_now(page):
    show_day(page, noon := at("2027-01-04 12:00"))
    box = page.get_by_role("group", name="Cooking").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 3 / 4, box["y"] + 15)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 15)
    page.mouse.up()
    assert saved(page) == [(pytest.approx(at("2027-01-04 06:00"), abs=120), noon, True)]


def test_a_double_tap_on_an_answer_saves_one_label(page):
    question = {
        "activity": "cooking",
        "name": "Cooking",
        "start": at("2027-01-04 18:00"),
        "end": at("2027-01-04 19:00"),
    }
    page.evaluate(SHOW, ["meanwhile-questions", ZONE, [question]])
    page.get_by_role("button", name="Yes").evaluate("(yes) => [yes.click(), yes.click()]")
    page.get_by_text("You said yes.").wait_for()
    assert page.evaluate("asked.filter((request) => request.add).length") == 1


def test_a_save_that_failed_is_still_told_after_the_next_has_worked(page):
    show_day(page, at("2027-01-05"))
    add = page.get_by_role("button", name="Add a stretch")
    add.wait_for()
    page.evaluate("refusals = 1")
    add.evaluate("(add) => [add.click(), add.click()]")
    page.wait_for_function("asked.filter((request) => request.add).length === 2")
    page.locator("meanwhile-day").evaluate("(day) => day.saving")
    assert "the disk is full" in page.get_by_role("alert").inner_text(timeout=5000)
