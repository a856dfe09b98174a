"""Correcting a day stores what the user entered, and nothing else."""

import csv
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

YESTERDAY, FIRST_DAY = 1, 4  # days ago; the recorder begins at 18:00 on the first day
HASS = "document.querySelector('home-assistant').hass"
# Makes a tab miss every change, as it does in the moment before an event arrives.
NEVER_SUBSCRIBE = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (!text.includes('"meanwhile/subscribe"')) send.call(this, text);
  };
}"""


@pytest.fixture(scope="module", autouse=True)
def set_up(served):
    served.client.set_up_starter()
    served.client.command("meanwhile/switch_learning", enabled=False)  # so that the guesses stay as they are
    served.wait_for_the_journal()


@pytest.fixture(autouse=True)
def no_labels(home):
    yield
    for ago in range(3):
        if (day := home.day(ago))["reviewed"]:
            home.edit(ago, type="unreview")
            day = home.day(ago)
        ids = [bar["id"] for bar in day["bars"] if bar["id"]]
        home.client.command("meanwhile/labels", add=[], remove=ids)
    assert stored(home) == []


def stored(home):
    """The export's rows, as (activity, start, end, happened)."""
    token = home.client.browser_tokens()["access_token"]
    export = home.page.request.get("/api/meanwhile/labels.csv", headers={"Authorization": f"Bearer {token}"})
    return sorted(
        (row["activity"], seconds(row["start"]), seconds(row["end"]), row["happened"] == "true")
        for row in csv.DictReader(export.text().splitlines())
    )


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def at(home, time, ago=YESTERDAY):
    hours, minutes = map(int, time.split(":"))
    return home.midnight(ago).timestamp() + 3600 * hours + 60 * minutes


def label(home, activity, start, end, ago=YESTERDAY):
    home.edit(ago, type="replace", bar=None, into=[{"activity": activity, "start": start, "end": end}])


def longest_guess(home, activity, ago=YESTERDAY):
    guesses = (bar for bar in home.day(ago)["bars"] if (bar["activity"], bar["kind"]) == (activity, "guess"))
    return max(guesses, key=lambda bar: bar["end"] - bar["start"])


def exactly(guess):
    """The export has milliseconds."""
    return pytest.approx(guess["start"], abs=0.001), pytest.approx(guess["end"], abs=0.001)


def open_day(home, ago=YESTERDAY):
    home.page.goto("/meanwhile/day")
    home.page.get_by_label("Day", exact=True).fill(str(home.midnight(ago).date()))
    home.wait_until_saved()
    return home.page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def bars(page, activity, kind="confirmed"):
    name = f"^Did not happen: {activity}, " if kind == "denied" else f"^{activity}, .*, {kind}$"
    return page.get_by_role("button", name=re.compile(name))


def widest(found):
    return max(found.all(), key=lambda bar: bar.bounding_box()["width"])


def field(page, name):
    return page.get_by_label(name, exact=True)


def middle_of(found):
    found.scroll_into_view_if_needed()
    box = found.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_stretch_is_added_in_any_order_and_touches_nothing_else(home):
    page, choices = open_day(home), {"Activity": "Cooking", "From": "0600P", "To": "0630P"}

    def type_in(*order):
        button(page, "Add a stretch").click()
        for name in order:
            field(page, name).press_sequentially(choices[name])
        home.see("Not saved yet")
        assert stored(home) == []

    type_in("Activity", "From", "To")
    home.screenshot("draft")
    home.screenshot_on_a_phone("draft")
    page.keyboard.press("Escape")
    type_in("From", "Activity")
    button(page, "Cancel").click()
    for order in ("Activity", "From", "To"), ("To", "From", "Activity"):
        type_in(*order)
        if order[-1] == "To":
            page.keyboard.press("Enter")
        else:
            button(page, "Save").click()
        home.see("Set in this panel")
        assert stored(home) == [("Cooking", at(home, "18:00"), at(home, "18:30"), True)]
        button(page, "Undo").click()
        home.wait_until_saved()

    button(page, "Add a stretch").click()
    field(page, "From").fill("09:15")
    page.get_by_role("link", name="Now", exact=True).click()
    home.see("A stretch is not saved yet")
    page.get_by_role("link", name="Day", exact=True).click()
    expect(field(page, "From")).to_have_value("09:15")
    assert stored(home) == []


def test_a_night_moves_whole_and_its_times_stay_on_their_side_of_midnight(home):
    def night():
        home.wait_until_saved()
        return [row[1:3] for row in stored(home) if row[3]]

    label(home, "working", at(home, "23:00", 2), at(home, "08:00"))
    page = open_day(home, 2)
    expect(bars(page, "Working")).to_have_accessible_name(re.compile(r"11:00.PM to 8:00.AM the day after"))
    bars(page, "Working").press("ArrowLeft")
    page.keyboard.press("Enter")
    assert night() == [(at(home, "22:59", 2), at(home, "07:59"))]
    field(page, "To").fill("07:00")
    page.keyboard.press("Enter")
    assert night() == [(at(home, "22:59", 2), at(home, "07:00"))]

    button(page, "The day after").click()
    home.wait_until_saved()
    bars(page, "Working").click()
    home.see(re.compile(r"10:59.PM the day before to 7:00.AM"))
    for typed, ago in ("00:30", YESTERDAY), ("22:00", 2):
        field(page, "From").fill(typed)
        page.keyboard.press("Enter")
        assert night() == [(at(home, typed, ago), at(home, "07:00"))]

    x, y = middle_of(bars(page, "Working"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + page.get_by_role("group", name="Working").bounding_box()["width"] / 24, y, steps=4)
    page.mouse.up()
    [(start, end)] = night()
    assert (start, end - start) == (pytest.approx(at(home, "23:00", 2), abs=180), 9 * 3600)
    assert [row for row in stored(home) if not row[3]] == []


def test_a_stretch_that_is_moved_over_a_guess_and_back_leaves_the_guess(home):
    guess = longest_guess(home, "away")
    start = guess["start"] // 60 * 60 - 3600
    label(home, "away", start, start + 3540)
    before, page = stored(home), open_day(home)
    x, y = middle_of(bars(page, "Away"))
    hour = page.get_by_role("group", name="Away").bounding_box()["width"] / 24

    def drag(first, *others):
        page.mouse.move(first, y)
        page.mouse.down()
        for other in others:
            page.mouse.move(other, y, steps=4)
        page.mouse.up()
        home.wait_until_saved()

    drag(x, x + 3 * hour, x + 1)
    expect(button(page, "Undo")).to_be_disabled()
    assert stored(home) == before
    for key in "ArrowRight", "ArrowLeft":
        for _ in range(5):
            page.keyboard.press(key)
    page.keyboard.press("Enter")
    home.wait_until_saved()
    assert stored(home) == before

    drag(x, x + 3 * hour)
    assert stored(home) != before
    drag(x + 3 * hour, x)
    assert stored(home) == before
    assert longest_guess(home, "away") == guess


def test_a_finger_moves_the_stretch_that_it_has_tapped(home):
    label(home, "working", at(home, "10:00"), at(home, "14:00"))
    home.page.set_viewport_size({"width": 360, "height": 740})
    page = open_day(home)
    bars(page, "Working").tap()
    home.see("Set in this panel")
    expect(page.locator("meanwhile-why")).not_to_contain_text("Asking", timeout=30_000)
    home.screenshot_on_a_phone("selected")
    (x, y), screen = middle_of(bars(page, "Working")), page.context.new_cdp_session(page)
    for kind, by in ("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchEnd", None):
        points = [] if by is None else [{"x": x + by, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(button(page, "Undo")).to_be_enabled()
    home.wait_until_saved()
    [(_, start, end, happened)] = stored(home)
    assert (start > at(home, "13:00"), end - start, happened) == (True, 4 * 3600, True)


def test_a_stale_second_tab_saves_nothing(home):
    label(home, "working", at(home, "10:00"), at(home, "11:00"))
    first = open_day(home)
    home.page = first.context.new_page()
    home.page.add_init_script(NEVER_SUBSCRIBE)
    second = open_day(home)
    bars(first, "Working").press("Delete")
    button(first, "This day is right").click()
    expect(button(first, "✓ Reviewed")).to_be_visible()
    reviewed = stored(home)
    button(second, "This day is right").click()
    expect(second.get_by_role("alert").filter(has_text="changed elsewhere")).to_be_in_viewport(timeout=30_000)
    expect(button(second, "✓ Reviewed")).to_be_visible()
    expect(bars(second, "Working")).to_have_count(0)
    home.screenshot("stale")
    assert stored(home) == reviewed
    assert not [row for row in reviewed if row[0] == "Working" and row[3]]


def test_a_double_click_does_a_thing_once(home):
    label(home, "working", at(home, "10:00"), at(home, "12:00"))
    page = open_day(home)
    bars(page, "Working").click()
    expect(page.locator("meanwhile-why")).not_to_contain_text("Asking", timeout=30_000)
    home.double_click(button(page, "Split"), until=bars(page, "Working").nth(1))
    home.wait_until_saved()
    halves = [row[1:3] for row in stored(home) if row[3]]
    assert halves == [(at(home, "10:00"), at(home, "10:59")), (at(home, "11:01"), at(home, "12:00"))]
    home.double_click(
        button(page, "Delete"), until=page.locator("[aria-busy=false]", has_not=bars(page, "Working").nth(1))
    )
    home.wait_until_saved()
    assert [row[1:3] for row in stored(home) if row[3]] == halves[1:]

    home.double_click(button(page, "This day is right"), until=button(page, "✓ Reviewed"))
    home.wait_until_saved()
    assert home.day(YESTERDAY)["reviewed"]
    page.get_by_role("link", name="Model").click()
    home.see("100% of the labelled time is guesses that you accepted")
    home.screenshot("accepted")
    open_day(home)
    button(page, "✓ Reviewed").click()
    home.wait_until_saved()
    assert not home.day(YESTERDAY)["reviewed"]

    before = stored(home)
    page.get_by_role("link", name="Questions").click()
    home.double_click(button(page, "No").first, until=page.get_by_text("You said no"))
    button(page, "Yes").first.click()
    home.see("You said yes")
    assert sorted(row[3] for row in stored(home) if row not in before) == [False, True]
    for answer in "no", "yes":
        button(page, "Undo").first.click()
        expect(page.get_by_text(f"You said {answer}")).to_have_count(0)
    assert stored(home) == before


def test_a_denial_is_shown_and_can_be_removed(home):
    guess, page = longest_guess(home, "away"), open_day(home)
    denial = bars(page, "Away", "denied")
    for select in denial.click, denial.tap, lambda: denial.press("Enter"):
        widest(bars(page, "Away", "a guess")).press("Delete")
        home.wait_until_saved()
        assert stored(home) == [("Away", *exactly(guess), False)]
        select()
        home.see("Set in this panel")
        home.screenshot("denial")
        home.screenshot_on_a_phone("denial")
        button(page, "Remove").press("Enter")
        home.wait_until_saved()
        expect(denial).to_have_count(0)
        assert stored(home) == []
    widest(bars(page, "Away", "a guess")).click()
    button(page, "Confirm").click()
    home.see("A guess that was accepted")
    assert stored(home) == [("Away", *exactly(guess), True)]


def test_a_gap_is_named_and_a_day_that_is_all_gap_cannot_be_reviewed(home):
    page = open_day(home, FIRST_DAY)
    expect(page.get_by_role("img", name=re.compile(r"^Nothing is known, 12:00.AM to 6:00.PM"))).to_be_visible()
    expect(button(page, "This day is right")).to_be_enabled()
    home.screenshot("gap")
    home.screenshot_on_a_phone("gap")
    button(page, "The day before").click()
    home.see("Nothing is known of this day")
    expect(button(page, "This day is right")).to_be_disabled()


def test_the_card_follows_a_deletion_in_the_panel(home):
    for start, end in ("03:00", "03:30"), ("03:32", "04:00"):
        label(home, "cooking", at(home, start, 0), at(home, end, 0), ago=0)
    card = home.page
    card.goto("/my-card")
    cooking, away = (card.locator("meanwhile-card").get_by_role("group", name=name) for name in ("Cooking", "Away"))
    expect(cooking.get_by_title(re.compile(r"^Paused, 3:30.AM to 3:32.AM"))).to_be_attached(timeout=30_000)
    expect(away).to_be_visible()
    home.screenshot("card-with-a-pause")
    home.page = card.context.new_page()
    page = open_day(home, 0)
    bars(page, "Cooking").first.press("Delete")
    expect(cooking.get_by_title(re.compile(r"3:30.AM"))).to_have_count(0, timeout=30_000)
    expect(cooking.get_by_title(re.compile(r"^3:32.AM to 4:00.AM"))).to_be_visible()
    for guess in reversed(bars(page, "Away", "a guess").all()):
        guess.press("Delete")
    expect(away).to_have_count(0, timeout=30_000)


def test_a_label_from_elsewhere_appears_in_the_open_panel_and_card_also_after_a_reconnection_or_a_reload(home):
    card = home.page
    card.goto("/my-card")
    expect(card.locator("meanwhile-card")).to_contain_text("Today", timeout=30_000)
    home.page = card.context.new_page()
    panel = open_day(home, 0)

    def add_and_see(hour):
        label(home, "working", at(home, f"{hour}:00", 0), at(home, f"{hour}:30", 0), ago=0)
        times = rf"{hour}:00.AM to {hour}:30.AM"
        expect(panel.get_by_role("button", name=re.compile(f"^Working, {times}"))).to_be_visible(timeout=30_000)
        expect(card.get_by_role("group", name="Working").get_by_title(re.compile(times))).to_be_visible(timeout=30_000)

    add_and_see(1)
    for page in (panel, card):
        page.evaluate(f"{HASS}.connection.reconnect(true)")
    add_and_see(2)
    (entry,) = home.client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")
    home.client.call("POST", f"/api/config/config_entries/entry/{entry['entry_id']}/reload")
    add_and_see(3)
    home.screenshot("pushed")
