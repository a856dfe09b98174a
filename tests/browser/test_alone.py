"""The shipped panel and card in a browser alone, for times and races that a real Home Assistant cannot give."""

from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

BUILT = Path(__file__).parent.parent.parent / "custom_components/meanwhile/frontend"
ZONE = "Europe/Berlin"
DAY, SPRING, AUTUMN = "2027-01-04", "2027-03-28", "2026-10-25"
COOKING = {"id": "cooking", "name": "Cooking"}
# Each request is noted in `asked`, waits for `gate`, and gets its endpoint's answer or the next of the `refusals`.
# An edit puts its stretches in place of its bar, and a replay never ends.
SHOW = """([tag, time_zone, answers]) => {
  Object.assign(window, { asked: [], refusals: [], gate: null, answers });
  const edited = ({ change, revision }) => {
    const kept = answers.day.bars.filter((bar) => JSON.stringify(bar) !== JSON.stringify(change.bar));
    const added = (change.into ?? []).map((one) => ({ ...one, kind: "label", id: revision, source: "panel" }));
    const labelled = { bars: [...kept, ...added], reviewed: change.type === "review", revision: revision + "+" };
    Object.assign(answers.day, labelled);
    return { ...labelled, pauses: [], undo: { type: "restore" } };
  };
  const entity = (entity_id, translation_key) => ({ entity_id, platform: "meanwhile", translation_key });
  const hass = {
    states: { "calendar.timeline": {}, "sensor.cooking": { state: "idle", attributes: {} } },
    entities: { calendar: entity("calendar.timeline", "timeline"), sensor: entity("sensor.cooking", "activity") },
    connection: Object.assign(new EventTarget(), { subscribeMessage: async () => () => {} }),
    config: { time_zone },
    locale: { language: "en", time_format: "24" },
    fetchWithAuth: async (path, init) => {
      const request = { what: path.match(/(\\w+)\\?/)[1], ...JSON.parse(init?.body ?? "{}") };
      asked.push(request);
      await (request.what === "replay" ? new Promise(() => {}) : gate?.promise);
      if (refusals.length) return Response.json({ message: "the disk is full" }, { status: refusals.shift() });
      return Response.json(request.what === "edit" ? edited(request) : (answers[request.what] ?? {}));
    },
  };
  document.body.append((window.shown = Object.assign(document.createElement(tag), { hass })));
}"""
HOLD, RELEASE = "void (gate = Promise.withResolvers())", "gate.resolve()"


def at(text, day=DAY):
    """A time such as "23:00", on a day. A sign before it means the day before or after, and "b" the repeated hour."""
    on = date.fromisoformat(day) + timedelta({"-": -1, "+": 1}.get(text[0], 0))
    time = datetime.fromisoformat(f"{on} {text.strip('-+b')}")
    return time.replace(tzinfo=ZoneInfo(ZONE), fold=text.endswith("b")).timestamp()


@pytest.fixture
def page(browser):
    """Its clock stands still."""
    page = browser.new_page()
    page.clock.install(time=at("00:00", "2028-01-01"))
    page.clock.pause_at(at("01:00", "2028-01-01"))
    page.evaluate("customElements.define('home-assistant', class extends HTMLElement {})")
    for name in ("panel.js", "card.js"):
        page.add_script_tag(path=BUILT / name, type="module")
    page.evaluate("Promise.all(['meanwhile-day', 'meanwhile-card'].map((name) => customElements.whenDefined(name)))")
    return page


def show_day(page, *guesses, day=DAY, until="+00:00", **more):
    bars = [
        {"activity": "cooking", "start": at(start, day), "end": at(end, day), "kind": "guess", "id": None}
        for start, end in guesses
    ]
    answer = {"start": at("00:00", day), "end": at("+00:00", day), "until": at(until, day), "activities": [COOKING]}
    answer |= {"bars": bars, "pauses": [], "gaps": [], "inputs": [], "reviewed": False, "revision": "r", **more}
    page.evaluate("window.shown?.remove()")
    page.evaluate(SHOW, ["meanwhile-day", ZONE, {"day": answer}])
    page.get_by_role("group", name="Cooking").wait_for()


def asked(page, what):
    return [request for request in page.evaluate("asked") if request["what"] == what]


def saved(page):
    """The stretches of each edit."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return [[(one["start"], one["end"]) for one in edit["change"]["into"]] for edit in asked(page, "edit")]


def button(page, name):
    return page.get_by_role("button", name=name)


def type_times(page, **times):
    for name, time in times.items():
        page.get_by_label(name.title(), exact=True).fill(time)


# The day, the stretch or None for a new one, what is typed for From and To, and the result.
TYPED = [
    (DAY, ("22:00", "23:00"), (None, "00:00"), ("22:00", "+00:00")),
    (DAY, ("22:00", "23:00"), (None, "00:30"), ("22:00", "+00:30")),
    (DAY, ("00:30", "08:00"), ("23:00", None), ("-23:00", "08:00")),
    (DAY, ("-23:00", "08:00"), ("00:30", None), ("00:30", "08:00")),
    (DAY, ("-23:00", "08:00"), (None, "23:30"), ("-23:00", "-23:30")),
    (DAY, ("-23:00", "08:00"), ("13:00", "14:00"), ("13:00", "14:00")),
    (DAY, ("07:00", "07:30"), ("20:00", "20:30"), ("20:00", "20:30")),
    (DAY, ("08:00:17", "09:00"), (None, "23:00"), ("08:00:17", "23:00")),
    (DAY, None, ("23:00", "07:00"), ("-23:00", "07:00")),
    (DAY, None, ("00:00", "00:00"), ("00:00", "+00:00")),
    (SPRING, ("-23:00", "01:00"), (None, "07:00"), ("-23:00", "07:00")),
    (SPRING, ("-23:00", "01:00"), (None, "02:30"), ("-23:00", "03:30")),
    (SPRING, ("04:00", "08:00"), ("23:30", None), ("-23:30", "08:00")),
    (AUTUMN, ("02:40", "04:00"), (None, "02:10"), ("02:40", "02:10b")),
    (AUTUMN, ("-23:00", "01:00"), (None, "02:30"), ("-23:00", "02:30")),
    (AUTUMN, ("22:00", "23:00"), (None, "00:30"), ("22:00", "+00:30")),
]


def test_a_typed_time_goes_to_the_nearest_side_of_midnight(page):
    for day, stretch, (start, end), result in TYPED:
        show_day(page, *filter(None, [stretch]), day=day)
        button(page, "Cooking, " if stretch else "Add a stretch").click()
        page.get_by_label("Activity", exact=True).select_option("Cooking")
        type_times(page, **{name: time for name, time in (("to", end), ("from", start)) if time})
        page.keyboard.press("Enter")
        assert saved(page) == [[tuple(at(time, day) for time in result)]], (day, stretch, start, end)


def test_from_typed_past_to_is_half_a_move_and_not_a_day_of_cooking(page):
    show_day(page, ("18:00", "18:30"))
    button(page, "Cooking, ").click()
    type_times(page, **{"from": "19:00"})
    page.keyboard.press("Enter")
    expect(page.get_by_text("From must be before To")).to_be_visible()
    type_times(page, to="19:30")
    page.keyboard.press("Enter")
    assert saved(page) == [[(at("19:00"), at("19:30"))]]


def test_a_time_that_has_not_come_yet_is_not_saved(page):
    page.clock.set_fixed_time(at("12:00"))
    show_day(page, ("10:00", "11:00"), until="12:00")
    button(page, "Cooking, ").click()
    type_times(page, to="13:00")
    page.keyboard.press("Enter")
    expect(page.get_by_text("still in the future")).to_be_visible()
    assert saved(page) == []


def test_a_stretch_that_is_drawn_from_the_future_ends_now(page):
    show_day(page, until="12:00")
    box = page.get_by_role("group", name="Cooking").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 3 / 4, box["y"] + 15)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 15)
    page.mouse.up()
    assert saved(page) == [[(pytest.approx(at("06:00"), abs=120), at("12:00"))]]


def test_a_run_of_arrow_keys_is_saved_once_when_it_ends(page):
    show_day(page, ("10:00", "11:00"))
    button(page, "Cooking, ").focus()
    for key in "ArrowLeft", "ArrowRight", "Enter", "ArrowLeft", "Escape", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    assert saved(page) == []
    page.clock.run_for(2000)
    assert saved(page) == [[(at("10:02"), at("11:02"))]]
    for key in "Shift+ArrowRight", "Shift+ArrowRight", "Tab":
        page.keyboard.press(key)
    assert saved(page)[1:] == [[(at("10:02"), at("11:04"))]]


def test_an_edit_waits_for_the_one_before_and_builds_on_its_answer(page):
    show_day(page, ("10:00", "11:00"))
    page.evaluate(HOLD)
    button(page, "Cooking, ").focus()
    for key in "ArrowRight", "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    assert len(asked(page, "edit")) == 1
    page.evaluate(RELEASE)
    assert saved(page) == [[(at("10:01"), at("11:01"))], [(at("10:02"), at("11:02"))]]
    second = asked(page, "edit")[1]
    assert (second["revision"], second["change"]["bar"]["id"]) == ("r+", "r")


def test_reviewed_shows_only_once_it_is_saved(page):
    show_day(page)
    page.evaluate(HOLD)
    button(page, "This day is right").click()
    expect(button(page, "This day is right")).to_be_disabled()
    expect(button(page, "✓ Reviewed")).to_have_count(0)
    page.evaluate(RELEASE)
    expect(button(page, "✓ Reviewed")).to_be_visible()


def test_nothing_can_be_edited_until_the_replay_has_come(page):
    show_day(page, ("10:00", "11:00"), replay=True)
    button(page, "Cooking, ").press("Enter")
    page.keyboard.press("Delete")
    for name in "Add a stretch", "This day is right", "Delete":
        expect(button(page, name)).to_be_disabled()
    assert not asked(page, "edit")


def test_a_save_that_failed_is_still_told_after_the_next_has_worked(page):
    show_day(page, ("10:00", "11:00"), ("14:00", "15:00"))
    page.evaluate("refusals = [500]")
    button(page, "Cooking, 10:00").press("Delete")
    told = page.get_by_role("alert").filter(has_text="Cooking, 10:00 to 11:00. The disk is full")
    expect(told).to_be_in_viewport()
    button(page, "Cooking, 14:00").press("Delete")
    assert saved(page) == [[], []]
    expect(told).to_be_in_viewport()
    expect(button(page, "Cooking, ")).to_have_accessible_name("Cooking, 10:00 to 11:00, a guess")


def test_a_typed_draft_is_never_lost_in_silence(page):
    show_day(page, ("10:00", "11:00"), ("14:00", "15:00"))
    button(page, "Cooking, 10:00").click()
    type_times(page, to="12:00")
    for name in "Cooking, 14:00", "The day before", "This day is right", "Add a stretch":
        button(page, name).click()
        expect(page.get_by_text("Save or cancel this first")).to_be_visible()
    show_day(page, ("10:00", "11:00"))  # as when another page was open in between
    page.evaluate("refusals = [500]")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("The disk is full")
    button(page, "Save").click()
    assert saved(page) == [[(at("10:00"), at("12:00"))]] * 2
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_tap_on_an_answer_saves_one_label(page):
    question = {"activity": "cooking", "name": "Cooking", "start": at("18:00"), "end": at("19:00")}
    page.evaluate(SHOW, ["meanwhile-questions", ZONE, {"questions": [question], "answer": {"undo": {}}}])
    button(page, "Yes").evaluate("(yes) => [yes.click(), yes.click()]")
    page.get_by_text("You said yes.").wait_for()
    assert len(asked(page, "answer")) == 1
    # As from a browser that does not count taps.
    button(page, "Undo").evaluate("""(undo) => {
      const taps = [1, 2].map(() => new PointerEvent("pointerdown", { pointerType: "touch", composed: true }));
      taps.forEach((tap) => undo.dispatchEvent(tap));
      undo.dispatchEvent(new MouseEvent("click", { detail: 1, composed: true }));
    }""")
    assert not asked(page, "labels")


def test_the_report_tells_of_accepted_guesses_and_of_false_starts_alone(page):
    scores = {
        "Cooking": {"stretches": 4, "found": 3, "false_starts": 0, "delay_s": None, "accepted": 62.4},
        "Working": {"stretches": 0, "found": 0, "false_starts": 5, "delay_s": None, "accepted": None, "f1": None},
    }
    activities = [{"name": name, "known": True, "score": score} for name, score in scores.items()]
    report = {"model": "trained", "earlier": "starter", "running": "mine", "activities": activities}
    page.evaluate(SHOW, ["meanwhile-model", ZONE, {"report": report}])
    expect(page.locator("dd")).to_have_text(
        [
            "Found 3 of 4, missed 1, no false start. 62% of the labelled time is guesses that you accepted.",
            "It did not happen, and had 5 false starts.",
        ]
    )
    page.evaluate("refusals = [409]")
    button(page, "Roll back").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was rolled back")
    assert asked(page, "roll_back") == [{"what": "roll_back", "running": "mine"}]


def show_card(page, day=DAY):
    def cooking(*periods):
        return [{"activity": "cooking", "start": at(start, day), "end": at(end, day)} for start, end in periods]

    today = {"start": at("00:00", day), "end": at("+00:00", day), "activities": [COOKING]}
    today |= {"stretches": cooking(("22:00", "22:30"), ("23:00", "+00:00")), "pauses": cooking(("22:30", "23:00"))}
    page.evaluate(SHOW, ["meanwhile-card", ZONE, {"today": today}])
    expect(page.get_by_text("1 h 30 min")).to_be_visible()


@pytest.mark.parametrize(("day", "hours"), [(SPRING, 23), (AUTUMN, 25)])
def test_the_cards_lane_is_one_day_long_when_the_clocks_change(page, day, hours):
    show_card(page, day)
    lane, pause = (one.bounding_box() for one in (page.get_by_role("group"), page.get_by_title("Paused, 22:30")))
    assert pause["x"] + pause["width"] == pytest.approx(lane["x"] + lane["width"] * (hours - 1) / hours, abs=1)


def test_the_card_asks_again_when_there_may_be_news_and_shows_now_alone_when_refused(page):
    change = "(id) => { shown.hass = { ...shown.hass, states: { ...shown.hass.states, [id]: { attributes: {} } } }; }"
    show_card(page)
    page.evaluate(change, "light.other")
    assert len(asked(page, "today")) == 1
    causes = [
        lambda: page.evaluate(change, "sensor.cooking"),
        lambda: page.evaluate(change, "calendar.timeline"),
        lambda: page.evaluate("document.body.append(shown)"),
        lambda: page.clock.run_for(200_000),
    ]
    for count, cause in enumerate(causes, 2):
        page.evaluate("(end) => (answers.today.stretches[0].end = end)", at("22:00") + 60 * count)
        cause()
        expect(page.get_by_text(f"1 h {count} min")).to_be_visible()
    page.evaluate("refusals = [401]")
    page.evaluate(change, "calendar.timeline")
    expect(page.get_by_text("Today")).to_have_count(0)
    expect(page.locator("meanwhile-now")).to_be_visible()
