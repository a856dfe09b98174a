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
# A fake Home Assistant. Each command is logged in `sent`, waits for `gate`, and gets its entry of `answers` or the next
# error code in `refusals`. An edit replaces its bar with its stretches. A replay ends only if it has an answer.
# `push` sends an event to the subscriptions of a type.
SHOW = """([tag, time_zone, answers]) => {
  const subscriptions = new Set();
  const push = (type, event) => [...subscriptions].forEach((open) => open.type === type && open.onEvent(event));
  Object.assign(window, { sent: [], refusals: [], gate: null, answers, subscriptions, push });
  const edit = ({ change, revision }) => {
    const kept = answers.day.bars.filter((bar) => JSON.stringify(bar) !== JSON.stringify(change.bar));
    const added = (change.into ?? []).map((stretch) => ({ ...stretch, kind: "label", id: revision, source: "panel" }));
    const bars = { bars: [...kept, ...added], reviewed: change.type === "review", revision: revision + "+" };
    Object.assign(answers.day, bars);
    return { ...bars, pauses: [], undo: { type: "undo" } };
  };
  const connection = Object.assign(new EventTarget(), {
    sendMessagePromise: async ({ type, ...fields }) => {
      const command = type.replace("meanwhile/", "");
      sent.push({ command, ...fields });
      await (command === "replay" && !answers.replay ? new Promise(() => {}) : gate?.promise);
      if (refusals.length) throw { code: refusals.shift(), message: "the disk is full" };
      return structuredClone(command === "edit" ? edit(fields) : (answers[command] ?? {}));
    },
    subscribeMessage: async (onEvent, { type }) => {
      if (window.starting && type.startsWith("meanwhile/")) throw { code: "unknown_command" };
      const subscription = { type, onEvent };
      subscriptions.add(subscription);
      if (type === "meanwhile/subscribe_today") onEvent({ today: structuredClone(answers.today) });
      return async () => subscriptions.delete(subscription);
    },
  });
  const hass = {
    states: { "sensor.cooking": { state: "idle", attributes: {} } },
    entities: { sensor: { entity_id: "sensor.cooking", platform: "meanwhile", translation_key: "activity" } },
    connection,
    config: { time_zone },
    locale: { language: "en", time_format: "24" },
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
    """A page whose clock stands still."""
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


def sent(page, command):
    return [message for message in page.evaluate("sent") if message["command"] == command]


def saved(page):
    """The stretches of each edit."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return [[(row["start"], row["end"]) for row in edit["change"]["into"]] for edit in sent(page, "edit")]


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


def test_an_edit_waits_for_the_previous_edit_and_builds_on_its_answer(page):
    show_day(page, ("10:00", "11:00"))
    page.evaluate(HOLD)
    button(page, "Cooking, ").focus()
    for key in "ArrowRight", "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    assert len(sent(page, "edit")) == 1
    page.evaluate(RELEASE)
    assert saved(page) == [[(at("10:01"), at("11:01"))], [(at("10:02"), at("11:02"))]]
    second = sent(page, "edit")[1]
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
    assert not sent(page, "edit")


def test_a_save_that_failed_is_still_shown_after_the_next_has_worked(page):
    show_day(page, ("10:00", "11:00"), ("14:00", "15:00"))
    page.evaluate("refusals = ['failed']")
    button(page, "Cooking, 10:00").press("Delete")
    alert = page.get_by_role("alert").filter(has_text="Cooking, 10:00 to 11:00. The disk is full")
    expect(alert).to_be_in_viewport()
    button(page, "Cooking, 14:00").press("Delete")
    assert saved(page) == [[], []]
    expect(alert).to_be_in_viewport()
    expect(button(page, "Cooking, ")).to_have_accessible_name("Cooking, 10:00 to 11:00, a guess")


def test_a_typed_draft_is_never_lost_in_silence(page):
    show_day(page, ("10:00", "11:00"), ("14:00", "15:00"))
    button(page, "Cooking, 10:00").click()
    type_times(page, to="12:00")
    for name in "Cooking, 14:00", "The day before", "This day is right", "Add a stretch":
        button(page, name).click()
        expect(page.get_by_text("Save or cancel this first")).to_be_visible()
    show_day(page, ("10:00", "11:00"))  # as when another page was open in between
    page.evaluate("refusals = ['failed']")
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
    assert len(sent(page, "answer")) == 1
    # As from a browser that does not count taps.
    button(page, "Undo").evaluate("""(undo) => {
      const taps = [1, 2].map(() => new PointerEvent("pointerdown", { pointerType: "touch", composed: true }));
      taps.forEach((tap) => undo.dispatchEvent(tap));
      undo.dispatchEvent(new MouseEvent("click", { detail: 1, composed: true }));
    }""")
    assert not sent(page, "labels")


def test_the_report_shows_accepted_guesses_and_false_starts_alone(page):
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
    page.evaluate("refusals = ['conflict']")
    button(page, "Roll back").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was rolled back")
    assert sent(page, "roll_back") == [{"command": "roll_back", "running": "mine"}]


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
    lane, pause = (part.bounding_box() for part in (page.get_by_role("group"), page.get_by_title("Paused, 22:30")))
    assert pause["x"] + pause["width"] == pytest.approx(lane["x"] + lane["width"] * (hours - 1) / hours, abs=1)


def test_the_card_lengthens_a_stretch_that_is_under_way_and_shows_now_alone_without_data(page):
    page.clock.set_fixed_time(at("23:10"))
    show_card(page)
    page.evaluate("answers.today.stretches[1].end = null; push('meanwhile/subscribe_today', answers)")
    expect(page.get_by_text("40 min")).to_be_visible()
    page.clock.set_fixed_time(at("23:15"))
    page.clock.run_for(20_000)
    expect(page.get_by_text("45 min")).to_be_visible()
    page.evaluate("push('meanwhile/subscribe_today', { today: null })")
    expect(page.get_by_text("Today")).to_have_count(0)
    expect(page.locator("meanwhile-now")).to_be_visible()
    assert page.evaluate("sent") == []


def test_the_card_subscribes_again_once_a_restarted_home_assistant_has_loaded_meanwhile(page):
    show_card(page)
    page.evaluate("""() => {
      answers.today.stretches.pop();
      subscriptions.clear();
      window.starting = true;
      for (const name of ["disconnected", "ready"]) shown.hass.connection.dispatchEvent(new Event(name));
    }""")
    page.evaluate("starting = false; push('subscribe_events', { data: { component: 'meanwhile' } })")
    expect(page.get_by_text("30 min", exact=True)).to_be_visible()
    assert page.evaluate("subscriptions.size") == 2
    page.evaluate("shown.remove()")
    assert page.evaluate("subscriptions.size") == 0


def commands_after(page, *topics):
    """Push a change, and return the commands that the page sends in response."""
    page.evaluate("(changed) => { sent = []; push('meanwhile/subscribe', { changed }); }", topics)
    return [message["command"] for message in page.evaluate("sent")]


def test_the_day_page_reads_only_what_changed_and_replays_only_for_another_model(page):
    page.clock.set_fixed_time(at("12:00"))
    show_day(page, until="12:00")
    page.evaluate("answers.day.replay = true; answers.day.guesses = []; answers.replay = { guesses: [] }")
    assert commands_after(page, "model") == ["day", "replay", "bars"]
    assert commands_after(page, "timeline") == ["day", "bars"]
    assert commands_after(page, "labels") == ["bars"]
    assert commands_after(page, "model") == ["day", "replay", "bars"]
    page.clock.set_fixed_time(at("+18:00"))
    assert commands_after(page, "timeline") == []


def test_a_selected_guess_is_not_replaced_until_it_is_closed(page):
    page.clock.set_fixed_time(at("12:00"))
    show_day(page, ("10:00", "11:00"), until="12:00")
    button(page, "Cooking, ").click()
    page.evaluate("answers.day.bars[0].end += 600")
    assert commands_after(page, "timeline") == []
    button(page, "Close").click()
    expect(button(page, "Cooking, 10:00 to 11:10")).to_be_visible()


def test_a_refresh_that_an_edit_has_overtaken_is_dropped_and_repeated(page):
    show_day(page)
    page.evaluate(HOLD)
    assert commands_after(page, "labels") == ["bars"]
    page.evaluate("window.refresh = gate; gate = null")
    button(page, "This day is right").click()
    expect(button(page, "✓ Reviewed")).to_be_visible()
    page.evaluate("refresh.resolve()")
    expect(button(page, "✓ Reviewed")).to_be_visible()
    assert [message["command"] for message in page.evaluate("sent")] == ["bars", "edit", "bars"]


def show_model(page, **changes):
    learning = {"enabled": True, "time": None, "activities": []} | changes
    report = {"model": "starter", "reviewed_days": 0, "activities": []}
    page.evaluate(SHOW, ["meanwhile-model", ZONE, {"report": report, "learning": learning}])
    page.get_by_text("The ready-made model").wait_for()
    page.get_by_role("switch").wait_for()


def test_the_model_page_follows_a_new_model_at_once_and_labels_once_a_minute(page):
    show_model(page)
    assert [commands_after(page, topic) for topic in ("timeline", "labels", "learning")] == [[], *[["learning"]] * 2]
    page.clock.run_for(200_000)
    assert len(sent(page, "report")) == 1
    page.evaluate("answers.report.model = 'trained'")
    assert sorted(commands_after(page, "model")) == ["learning", "report"]
    expect(page.get_by_text("Your own model")).to_be_visible()


def test_the_model_page_says_what_was_learned_from_how_much_and_what_that_changed(page):
    cooking = {"name": "Cooking", "new": False, "examples": 1, "denials": 2, "reviewed_days": 2.96, "trust": 1}
    cooking |= {"f1_before": 61.2, "f1_after": 83.7, "added_s": 0, "removed_s": 400, "inputs": ["Hob", "Fridge"]}
    show_model(page, time=1799000000, days=10, activities=[cooking])
    expect(page.locator("meanwhile-learning dd")).to_have_text(
        "Shows 6 min a day less, going mostly by Hob and Fridge."
        " From 1 example, 2 times that it did not happen and 3 reviewed days. Score: 61 → 84."
    )
    for change, words in ({"failure": "no memory"}, "Learning failed: no memory"), ({"busy": True}, "Learning from"):
        page.evaluate("(change) => Object.assign(answers.learning, change)", change)
        commands_after(page, "learning")
        expect(page.get_by_text(words)).to_be_visible()


def test_the_switch_goes_back_if_the_change_is_refused(page):
    show_model(page)
    page.evaluate("refusals.push('failed')")
    page.get_by_role("switch").click()
    expect(page.get_by_role("alert")).to_contain_text("the disk is full")
    expect(page.get_by_role("switch")).to_be_checked()
