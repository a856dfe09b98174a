"""The whole loop: see an activity, correct a day, see it learned on the device, and retrain the model."""

import os
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from meanwhile.engine.core.periods import Periods
from tests.browser.conftest import SPEAKER

NEW = "Listening to music"
MARKUP = "<img src=x onerror=alert(1)>"


def labels(home, ago):
    return [(bar["activity"], bar["kind"]) for bar in home.day(ago)["bars"] if bar["kind"] != "guess"]


def add_activity(page, name):
    page.get_by_placeholder("A new activity").fill(name)
    page.get_by_role("button", name="Add activity").click()
    return page.get_by_role("group", name=name)


def correct_yesterday(home):
    page, midnight = home.page, home.midnight(1).timestamp()
    page.get_by_role("link", name="Day", exact=True).click()
    page.get_by_role("button", name="The day before").click()
    home.see("Pale stretches")
    box = add_activity(page, NEW).bounding_box()
    home.wait_until_saved()
    for period in home.music(1):
        start, end = (box["x"] + box["width"] * (time - midnight) / 86400 for time in period)
        page.mouse.move(start, box["y"] + 15)
        page.mouse.down()
        page.mouse.move(end, box["y"] + 15, steps=4)
        page.mouse.up()

    nights = page.get_by_role("button", name=re.compile("^Sleeping, "))
    count = nights.count()
    nights.first.press("s")
    expect(nights).to_have_count(count + 1)
    page.keyboard.press("Delete")
    expect(nights).to_have_count(count)
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(page.get_by_role("button", name="Close")).to_have_count(0)
    home.wait_for("the undoing", lambda: labels(home, 1) == [("listening_to_music", "label")] * 2)

    page.get_by_role("button", name=re.compile("^Watching TV, ")).last.press("Enter")
    expect(page.locator("meanwhile-why li").first).to_contain_text("TV", timeout=30_000)
    home.screenshot("day")
    home.screenshot_on_a_phone("day")
    page.get_by_role("button", name="This day is right").click()
    home.wait_for("the review", lambda: home.day(1)["reviewed"])


def review_with_ground_truth(home, ago):
    day = home.midnight(ago).timestamp(), home.midnight(ago - 1).timestamp()
    truth = {
        key: Periods(periods.array + home.shift) & Periods([day])
        for key, periods in home.household.truth(day).stretches.items()
    }
    del truth["toileting"]
    rows = [
        (key, *period)
        for key, periods in {**truth, "listening_to_music": home.music(ago), "reviewed": [day]}.items()
        for period in periods
    ]
    fields = ({"id": f"{key}{start}", "activity": key, "start": start, "end": end} for key, start, end in rows)
    added = [label | {"happened": True, "source": "panel"} for label in fields]
    home.client.command("meanwhile/labels", add=added, remove=[])


def wait_until_learned(home):
    home.wait_for("the learning", lambda: not home.client.command("meanwhile/learning")["busy"], 120)


def play_music(home):
    assert home.state("listening_to_music") == home.state("working") == "idle"
    home.set({SPEAKER: "playing"})
    home.wait_for("the new activity", lambda: home.state("listening_to_music") == "active", 120)


def reset_and_correct_once(home):
    """Afterwards the device has learned something, but not the new activity."""
    page = home.page
    page.get_by_role("button", name="Reset").click()
    home.see("Nothing has been learned since the reset")
    home.see(f"Not learned yet: {NEW}")
    home.screenshot_on_a_phone("reset")
    start = home.midnight(0).timestamp() + 3600
    home.client.command("meanwhile/answer", activity="sleeping", start=start, end=start + 600, happened=False)
    expect(page.locator("meanwhile-learning dt")).to_have_text(["Sleeping"], timeout=120_000)


def retrain(home, *options, token=None):
    token = token or home.client.browser_tokens()["access_token"]
    command = [
        Path(sys.executable).with_name("meanwhile"),
        "retrain",
        "--url",
        home.client.url,
        "--effort",
        "0.3",  # with less, the networks do not learn a new activity, and the hour of the day decides whether it shows
        *options,
    ]
    environment = os.environ | {"MEANWHILE_TOKEN": token, "COLUMNS": "120"}
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    assert token not in done.stdout + done.stderr
    return done


def test_a_day_is_corrected_and_a_new_activity_is_learned(home):
    page = home.page
    home.client.set_up_starter()
    home.wait_for_the_journal()
    assert "refused the token" in retrain(home, token="not-a-token").stderr
    assert "no day is reviewed yet" in retrain(home).stderr

    home.set({"media_player.tv": "playing", "binary_sensor.sofa": "on"})
    page.goto("/meanwhile")
    home.see("Watching TV")
    home.screenshot("now")
    page.get_by_role("link", name="Questions").click()
    page.get_by_role("button", name="No", exact=True).first.click()
    home.see("You said no")
    home.screenshot("questions")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("You said no")).to_have_count(0)
    wait_until_learned(home)
    correct_yesterday(home)
    for ago in (2, 3):
        review_with_ground_truth(home, ago)

    wait_until_learned(home)
    play_music(home)
    page.get_by_role("link", name="Model").click()
    home.see("Up to date")
    expect(page.locator("meanwhile-learning dt", has_text=NEW)).to_be_visible()
    home.screenshot("model")
    home.screenshot_on_a_phone("model")

    reset_and_correct_once(home)
    done = retrain(home, "--yes")
    assert done.returncode == 0, done.stderr
    assert f"does not know {NEW}" in done.stderr
    assert re.search(rf"{NEW} +2 +0 → [12] ", done.stdout), done.stdout
    home.wait_for("the new activity", lambda: home.state("listening_to_music") == "active", 120)
    home.see("Your own model")
    home.see(re.compile(r"Found \d+ of \d+, missed \d+, (no|\d+) false start"))
    home.screenshot("trained")
    page.get_by_role("switch").click()
    home.see("Learning is off")
    with page.expect_download() as download:
        page.get_by_role("button", name="labels.csv").click()
    assert f"\n{NEW},20" in download.value.path().read_text()
    page.goto("/my-card")
    expect(page.locator("meanwhile-card")).to_contain_text("Today", timeout=30_000)
    expect(page.locator("meanwhile-now li", has_text=NEW)).to_be_visible()
    home.screenshot("card")
    page.goto("/meanwhile/model")
    home.double_click(
        page.get_by_role("button", name="Roll back to the ready-made model"),
        until=page.get_by_role("button", name="Roll back to the other trained model", disabled=False),
    )
    home.see("The earlier model is running")
    assert home.client.command("meanwhile/report")["model"] == "starter"
    page.get_by_role("link", name="Day", exact=True).click()
    expect(add_activity(page, MARKUP)).to_be_visible()
    page.get_by_role("link", name="Model").click()
    home.see(MARKUP)
    assert not page.locator("meanwhile-panel img").count()
