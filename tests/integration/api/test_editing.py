"""A person's label outranks a guess everywhere, and an edit stores only what the person entered."""

import csv
from datetime import UTC, datetime, timedelta

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from tests.integration.asking import label, token_of
from tests.integration.runtime.test_recognition import calendar, seconds

DAY = 86400


class Tab:
    """The Day page in one browser tab."""

    def __init__(self, api, date):
        self.api, self.date = api, date

    async def open(self):
        self.day = await self.api("day", date=self.date)
        if self.day["replay"]:
            self.day["guesses"][:0] = (await self.api("replay", date=self.date))["guesses"]
            self.day |= await self.api("bars", date=self.date, until=self.day["until"], guesses=self.day["guesses"])
        return self

    async def edit(self, change, status=200):
        shown = {key: self.day[key] for key in ("until", "guesses", "revision")}
        activities = [activity["id"] for activity in self.day["activities"]]
        self.day |= await self.api(
            "edit", shown | {"date": self.date, "activities": activities, "change": change}, status
        )

    def bars(self, activity, kind):
        return [bar for bar in self.day["bars"] if (bar["activity"], bar["kind"]) == (activity, kind)]


@pytest.fixture
async def tab(api, starter, household):
    """After dinner, during which the door was answered."""
    await starter.play(household.last_dinner + 2400)
    return await Tab(api, datetime.fromtimestamp(starter.now, UTC).date().isoformat()).open()


async def exported(api):
    return [*csv.DictReader((await api("labels.csv")).decode().splitlines())]


async def in_calendar(flat, name):
    return [
        (seconds(event["start"]), seconds(event["end"])) for event in await calendar(flat) if event["summary"] == name
    ]


def periods(rows, activity):
    return [(round(row["start"]), round(row["end"])) for row in rows if row["activity"] == activity]


async def test_panel_calendar_and_card_agree_on_a_deletion_an_addition_and_pauses(hass, api, starter, tab):
    for bar in tab.bars("cooking", "guess"):
        await tab.edit({"type": "replace", "bar": bar, "into": []})
    start = starter.now // 1 - 1500
    showers = [{"activity": "showering", "start": start + at, "end": start + at + 200} for at in (0, 300)]
    await tab.edit({"type": "replace", "bar": None, "into": showers})
    async with api.connect() as connection:
        await connection.send("meanwhile/subscribe_today")
        await hass.async_block_till_done(wait_background_tasks=True)
        (card,) = (event["today"] for event in await connection.new_events())
    (entry,) = (event for event in await calendar(starter) if event["summary"] == "Showering")
    assert tab.bars("cooking", "denial")
    assert tab.bars("cooking", "guess") == await in_calendar(starter, "Cooking") == []
    assert periods(card["stretches"], "cooking") == []
    assert (seconds(entry["start"]), seconds(entry["end"]), entry["description"][:6]) == (start, start + 500, "Paused")
    assert periods(card["stretches"], "showering") == periods(showers, "showering")
    assert (
        periods(card["pauses"], "showering") == periods(tab.day["pauses"], "showering") == [(start + 200, start + 300)]
    )


async def test_undoing_a_deletion_or_removing_its_denial_brings_the_guess_back(api, tab):
    before = tab.day["bars"]
    for back in (
        lambda: tab.day["undo"],
        lambda: {"type": "replace", "bar": tab.bars("cooking", "denial")[0], "into": []},
    ):
        await tab.edit({"type": "replace", "bar": tab.bars("cooking", "guess")[0], "into": []})
        await tab.edit(back())
        assert (tab.day["bars"], await exported(api)) == (before, [])


async def test_a_stale_tab_changes_nothing(api, tab):
    stale = await Tab(api, tab.date).open()
    await tab.edit({"type": "replace", "bar": tab.bars("cooking", "guess")[0], "into": []})
    await tab.edit({"type": "review"})
    before = await exported(api)
    await stale.edit({"type": "review"}, status=409)
    assert stale.day["translation_key"] == "stale_day"
    assert await exported(api) == before


async def test_a_bad_edit_is_refused_with_a_translated_reason(api, starter):
    tab, now = await Tab(api, datetime.fromtimestamp(starter.now, UTC).date().isoformat()).open(), starter.now
    for activity, start, end, reason in (
        ("cooking", now - 10, now + 600, "future_stretch"),
        ("cooking", now - 10, now - 20, "label_length"),
        ("juggling", now - 20, now - 10, "unknown_activity"),
    ):
        await tab.edit(
            {"type": "replace", "bar": None, "into": [{"activity": activity, "start": start, "end": end}]}, 400
        )
        assert tab.day["translation_key"] == reason
    for change in ({"type": "juggle"}, {"type": "confirm", "bar": None}, {"type": "undo"}, {}):
        await tab.edit(change, 400)
        assert tab.day["code"] == "invalid_format"
    assert await exported(api) == []


async def test_a_review_covers_what_was_shown_and_accepted_guesses_are_marked(api, starter, tab):
    shown = [activity["id"] for activity in tab.day["activities"]]
    await tab.edit({"type": "review"})
    assert tab.day["reviewed"]
    review, *accepted = await exported(api)
    assert (review["activity"], review["covers"].split(), "toileting" in shown) == ("reviewed", shown, False)
    assert {row["source"] for row in accepted} == {"guess"}
    await api("add_activity", {"name": "Piano"})
    scores = {row["name"]: row["score"] for row in (await api("report"))["activities"]}
    assert (scores["Cooking"]["accepted"], scores["Piano"], (await tab.open()).day["reviewed"]) == (100, None, False)
    await tab.edit({"type": "review"})
    assert [row["covers"].split() for row in await exported(api) if row["covers"]] == [[*shown, "piano"]]


async def test_false_starts_of_an_activity_with_no_label_are_counted(api, starter, tab):
    for bar in tab.bars("watching_tv", "guess"):
        await tab.edit({"type": "replace", "bar": bar, "into": []})
    await tab.edit({"type": "review"})
    score = next(row["score"] for row in (await api("report"))["activities"] if row["name"] == "Watching TV")
    starts = sum(change in ("started", "resumed") for change in starter.changes("watching_tv"))
    assert (score["stretches"], score["false_starts"], starts > 0) == (0, starts, True)


async def test_labels_from_before_the_journal_began_are_no_misses(api, starter, household):
    began = starter.now
    await starter.play(household.last_doorbell.start - 20)
    cooking = [
        (began - 3 * DAY, began - 3 * DAY + 600),
        (began - 7200, began - 6600),
        (household.last_dinner, starter.now),
    ]
    labels = [label("reviewed", began - 4 * DAY, starter.now), *(label("cooking", *period) for period in cooking)]
    await api("labels", {"add": labels, "remove": []})
    report = await api("report")
    score = next(row["score"] for row in report["activities"] if row["name"] == "Cooking")
    assert (report["scored_days"], score["stretches"], score["found"]) == (1, 1, 1)


async def test_the_same_answer_twice_is_one_label_and_can_be_taken_back(api, starter):
    answer = {"activity": "cooking", "start": starter.now - 600, "end": starter.now - 60, "happened": False}
    undo = (await api("answer", answer))["undo"]
    await api("answer", answer)
    assert [(row["happened"], row["source"]) for row in await exported(api)] == [("false", "question")]
    await api("labels", {"add": undo["add"], "remove": undo["remove"]})
    assert await exported(api) == []


async def test_a_second_click_does_not_roll_back_the_roll_back(api, own_model):
    await api("model.meanwhile", own_model.content)
    click = {"running": (await api("report"))["running"]}
    await api("roll_back", click)
    await api("roll_back", click, status=409)
    assert (await api("report"))["model"] == "starter"


async def test_a_review_cannot_lie_in_the_future(hass, api, starter):
    await starter.enable("calendar.meanwhile_labels")
    today = dt_util.now().date()

    async def review(first, days):
        event = {"summary": "Reviewed", "start_date": first, "end_date": first + timedelta(days)}
        await hass.services.async_call(
            "calendar", "create_event", event | {"entity_id": "calendar.meanwhile_labels"}, True
        )

    for first, days in ((today, 730), (today + timedelta(1), 1)):
        with pytest.raises(ServiceValidationError, match="cannot lie in the future"):
            await review(first, days)
    await api("labels", {"add": [label("reviewed", starter.now + 10, starter.now + 20)], "remove": []}, status=400)
    await review(today, 1)
    assert [stored.end for stored in await starter.entry.runtime_data.labels.async_between()] == [starter.now]


async def test_both_calendars_show_an_episode_in_the_hour_that_repeats(
    hass, api, starter, hass_client_no_auth, hass_admin_user
):
    await hass.config.async_set_time_zone("Europe/Berlin")
    await starter.enable("calendar.meanwhile_labels")
    hass.config_entries.async_update_entry(starter.entry, options={"calendar_days": 365})
    times = ["2026-10-25T02:40:00+02:00", "2026-10-25T02:10:00+01:00"]
    await api("labels", {"add": [label("cooking", *map(seconds, times))], "remove": []})
    client, month = await hass_client_no_auth(), {"start": "2026-10-01T00:00:00Z", "end": "2026-11-01T00:00:00Z"}
    headers = {"Authorization": f"Bearer {await token_of(hass, hass_admin_user)}"}
    for name in ("timeline", "labels"):
        entity_id = f"calendar.meanwhile_{name}"
        assert (await client.get(f"/api/calendars/{entity_id}", params=month, headers=headers)).status == 200
        # A copy of a frozen clock's datetime loses its `fold`, so the times are read from the entity itself.
        entity = hass.data["calendar"].get_entity(entity_id)
        (event,) = await entity.async_get_events(hass, *map(datetime.fromisoformat, month.values()))
        assert [event.start.isoformat(), event.end.isoformat()] == times
