import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import yaml
from homeassistant.components import frontend
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.meanwhile.api import VIEWS
from custom_components.meanwhile.storage.rows import JournalRow
from meanwhile.trainer.cli.training_data import read_training_data
from tests.integration.asking import label, token_of


def today(flat):
    return datetime.fromtimestamp(flat.now, UTC).date().isoformat()


async def stored(flat):
    return [
        (row.activity, row.source, row.end - row.start) for row in await flat.entry.runtime_data.labels.async_between()
    ]


async def test_every_view_refuses_no_token_and_a_non_administrators(
    hass, starter, hass_client_no_auth, hass_read_only_user
):
    client = await hass_client_no_auth()
    user_token = await token_of(hass, hass_read_only_user)
    requests = [(method, view.url) for view in VIEWS for method in ("get", "post") if hasattr(view, method)]
    assert len(requests) == 6
    for headers in ({}, {"Authorization": f"Bearer {user_token}"}):
        for method, url in requests:
            assert (await client.request(method, url, headers=headers)).status == 401, url
    assert hass.auth.async_validate_access_token(user_token)


async def test_every_command_but_the_cards_refuses_a_non_administrator(hass, api, starter, hass_read_only_user):
    day, stretch = {"date": today(starter)}, {"activity": "cooking", "start": 1, "end": 2}
    shown = day | {"until": starter.now, "guesses": []}
    fields = {  # Home Assistant checks the schema first
        "add_activity": {"name": "Piano"},
        "answer": stretch | {"happened": True},
        "bars": shown,
        "day": day,
        "edit": shown | {"revision": "", "activities": [], "change": {"type": "review"}},
        "labels": {"add": [], "remove": []},
        "replay": day,
        "switch_learning": {"enabled": True},
        "why": stretch,
    }
    commands = [name for name in hass.data["websocket_api"] if name.startswith("meanwhile/")]
    allowed = []
    async with api.connect(hass_read_only_user) as connection:
        for name in commands:
            answer = await connection.send(name, **fields.get(name.removeprefix("meanwhile/"), {}))
            if answer["success"] or answer["error"]["code"] != "unauthorized":
                allowed.append(name)
    assert (allowed, len(commands) > len(fields)) == (["meanwhile/subscribe_today"], True)


async def test_bad_requests_are_refused(api, starter):
    await api("day", date="2199-01-01", status=400)
    await api("history.csv", after="soon", status=400)
    await api("why", activity="toileting", start=1, end=2, status=400)
    refusal = await api("add_activity", name="Cooking", status=400)
    assert (refusal["translation_key"], "of that name already" in refusal["message"]) == ("refused", True)
    assert (await api("why", activity="cooking", start=starter.now, end=starter.now - 86400))["inputs"] == []


async def test_a_day_has_guesses_inputs_and_reasons_and_no_guess_is_a_label(api, starter, household):
    await starter.play(household.last_doorbell.start - 20)
    day = await api("day", date=today(starter))
    (cooking,) = (bar for bar in day["bars"] if bar["activity"] == "cooking")
    assert (cooking["start"], cooking["kind"]) == (pytest.approx(household.last_dinner, abs=60), "guess")
    assert await stored(starter) == []
    assert "toileting" not in [row["id"] for row in day["activities"]]
    hob = next(lane for lane in day["inputs"] if lane["name"] == "Hob power")
    assert hob["on"][0][0] == pytest.approx(household.last_dinner, abs=60)
    guesses = (await api("replay", date=today(starter)))["guesses"] + day["guesses"]
    bars = (await api("bars", date=today(starter), until=day["until"], guesses=guesses))["bars"]
    watching = next(bar for bar in bars if bar["activity"] == "watching_tv")
    reasons = await api("why", **{key: watching[key] for key in ("activity", "start", "end")})
    assert reasons["inputs"][0]["name"] == "TV"


@pytest.mark.parametrize(
    "bad",
    [label("cooking", 20, 10), label("juggling", 10, 20), label("cooking", "nan", 20), label("cooking", 0, 1e300)],
)
async def test_a_bad_label_is_refused_with_the_good_ones_beside_it(api, starter, bad):
    await api("labels", {"add": [label("cooking", 1, 2), bad], "remove": []}, status=400)
    assert await stored(starter) == []


async def test_the_report_counts_hits_and_misses_on_reviewed_time(api, starter, household):
    start = starter.now
    await starter.play(household.last_doorbell.start - 20)
    await api("day", date=today(starter))
    rows = [
        ("reviewed", start, starter.now),
        ("cooking", household.last_dinner, starter.now),
        ("showering", start, start + 99),
    ]
    await api("labels", {"add": [label(*row) for row in rows], "remove": []})
    scores = {row["name"]: row["score"] for row in (await api("report"))["activities"]}
    assert [(scores[name]["found"], scores[name]["stretches"]) for name in ("Cooking", "Showering")] == [(1, 1), (0, 1)]
    assert await api("questions") == []


@pytest.mark.parametrize("name", ["=1+1", "<img src=x onerror=alert(1)>", "'@a", 'a,"b"'])
async def test_the_exports_give_train_what_the_device_has_and_names_stay_text(api, starter, household, tmp_path, name):
    start, activity = starter.now, (await api("add_activity", {"name": name}))["id"]
    await starter.play(start + 600)
    rows = [
        ("reviewed", start, start + 300),
        (activity, start + 100, start + 200),
        ("cooking", start + 400, start + 500, False),
    ]
    await api("labels", {"add": [label(*row) for row in rows], "remove": []})
    settings = yaml.safe_load(await api("settings.yaml"))
    paths = [tmp_path / settings[key] for key in ("history", "labels", "entities")]
    for path in paths:
        path.write_bytes(await api(path.name))
    assert not [line for line in paths[1].read_text().splitlines() if line.lstrip('"')[0] in "=+-@"]
    history, labels, inputs = read_training_data(*paths, UTC)
    assert (labels.names[activity], labels.stretches[activity].seconds, labels.truth.denied("cooking").seconds) == (
        name,
        100,
        100,
    )
    assert len(history.times) == len(inputs) + sum(start < row.time <= start + 600 for row in household.rows)
    on_device = {
        source["entity_id"]: (source["area"], source["role"], source["kind"]) for source in starter.entry.data["inputs"]
    }
    assert {source.key: (source.area, source.role, source.kind) for source in inputs} == on_device


async def test_a_model_is_swapped_in_and_rolled_back_and_half_a_file_changes_nothing(api, starter, model):
    assert "damaged" in (await api("model.meanwhile", model.content[:-999], status=400))["message"]
    elsewhere = tuple(replace(source, key=f"{source.key}_x") for source in model.manifest.inputs)
    foreign = replace(model, manifest=replace(model.manifest, inputs=elsewhere))
    assert "not in this home" in (await api("model.meanwhile", foreign.content, status=400))["message"]
    assert (await api("roll_back", status=400))["translation_key"] == "no_earlier_model"
    models = []
    for what, body in ("model.meanwhile", model.content), ("roll_back", {}), ("roll_back", {}):
        await api(what, body)
        models.append((await api("report"))["model"])
    assert (models, await api("model.meanwhile")) == (["trained", "starter", "trained"], model.content)


async def test_the_calendar_edits_the_same_labels(hass, starter):
    assert hass.states.get("calendar.meanwhile_labels") is None  # or every user could change them
    await starter.enable("calendar.meanwhile_labels")
    calendar = hass.data["calendar"].get_entity("calendar.meanwhile_labels")
    times = {"start_date_time": "2027-01-18 10:00", "end_date_time": "2027-01-18 10:30"}
    for event in (
        {"summary": "watching tv", **times},
        {"summary": "Reviewed", "start_date": "2027-01-18", "end_date": "2027-01-19"},
    ):
        await hass.services.async_call("calendar", "create_event", {"entity_id": calendar.entity_id, **event}, True)
    reviewed, watching = await calendar.async_get_events(
        hass, *(datetime(2027, month, 1, tzinfo=UTC) for month in (1, 2))
    )
    assert (reviewed.all_day, watching.summary) == (True, "Watching TV")
    await calendar.async_update_event(
        watching.uid, {"summary": "Cooking", "dtstart": watching.start, "dtend": watching.end}
    )
    await calendar.async_delete_event(reviewed.uid)
    assert await stored(starter) == [("cooking", "calendar", 1800)]
    with pytest.raises(ServiceValidationError, match="no activity Cookign"):
        await calendar.async_create_event(summary="Cookign", dtstart=watching.start, dtend=watching.end)


async def test_what_a_sure_sign_showed_becomes_a_label(hass, starter):
    hass.states.async_set("sensor.line", "free")
    await starter.add("sure_sign", {"entity": "sensor.line", "activity": "Phone call"}, {"state": "busy"})
    for state in ("busy", "free"):
        await starter.play(starter.now + 100, quiet=True)
        hass.states.async_set("sensor.line", state)
    await starter.play(starter.now + 60, quiet=True)
    assert await stored(starter) == [("phone_call", "sure_sign", 100)]


async def test_a_model_that_was_trained_on_meanwhiles_own_entities_runs_without_them(api, own_model):
    first, *rest = own_model.manifest.inputs
    inputs = replace(first, key="binary_sensor.meanwhile_cooking"), *rest
    model = replace(own_model, manifest=replace(own_model.manifest, inputs=inputs))
    assert await api("model.meanwhile", model.content) == {"missing": ["binary_sensor.meanwhile_cooking"]}


async def test_the_history_comes_in_pages_and_can_be_limited_to_labelled_days(api, starter, monkeypatch):
    monkeypatch.setattr("custom_components.meanwhile.api.exports._ROWS_PER_PAGE", 2)
    rows = [JournalRow(day * 86400, "media_player.tv", f"day {day}") for day in (10, 20, 21)]
    starter.entry.runtime_data.journal.add(rows, [], 0)
    await api("labels", {"add": [label("cooking", 20 * 86400, 20 * 86400 + 60)], "remove": []})
    pages = [await api("history.csv", **query) for query in ({}, {"after": "10"}, {"labelled": "1"})]
    assert [re.findall(rb"day (\d+)", page) for page in pages] == [[b"10"], [b"20", b"21"], [b"20"]]
    assert b"media_player.tv,unavailable,1970-01-12T00:00:00" in pages[0]  # the skipped days are a gap


async def test_the_panel_and_the_card_come_and_go_with_the_entry_but_stay_through_a_reload(
    hass, flat, hass_client_no_auth
):
    await async_setup_component(hass, "frontend", {})
    await flat.set_up_starter()
    (card,) = hass.data[frontend.DATA_EXTRA_MODULE_URL].urls
    assert "meanwhile-card" in await (await (await hass_client_no_auth()).get(card)).text()
    assert hass.data[frontend.DATA_PANELS]["meanwhile"].require_admin
    entries, entry_id = hass.config_entries, flat.entry.entry_id

    def registered():
        return "meanwhile" in hass.data[frontend.DATA_PANELS], bool(hass.data[frontend.DATA_EXTRA_MODULE_URL].urls)

    panel_updates = async_capture_events(hass, frontend.EVENT_PANELS_UPDATED)
    await flat.restart()
    assert (registered(), panel_updates) == ((True, True), [])
    await entries.async_set_disabled_by(entry_id, ConfigEntryDisabler.USER)
    assert registered() == (False, False)
    await entries.async_set_disabled_by(entry_id, None)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert registered() == (True, True)
    await entries.async_remove(entry_id)
    assert registered() == (False, False)
