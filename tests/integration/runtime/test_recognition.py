import csv
import json
from datetime import datetime
from unittest.mock import patch

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.diagnostics import async_get_config_entry_diagnostics
from meanwhile.engine.core.csv_text import iso
from meanwhile.trainer.io.output import write_csv


async def calendar(flat, days=1):
    period = {"start_date_time": dt_util.utc_from_timestamp(flat.now - days * 86400), "duration": {"days": days + 1}}
    target = {"entity_id": "calendar.meanwhile_timeline"}
    answer = await flat.hass.services.async_call("calendar", "get_events", period | target, True, return_response=True)
    return answer["calendar.meanwhile_timeline"]["events"]


async def restart(flat, down_until=None):
    await flat.hass.config_entries.async_unload(flat.entry.entry_id)
    await flat.play(down_until or flat.now)
    await flat.hass.config_entries.async_setup(flat.entry.entry_id)
    await flat.hass.async_block_till_done(wait_background_tasks=True)


def seconds(text):
    return round(datetime.fromisoformat(text).timestamp())


async def test_the_integration_gives_the_same_episodes_as_recognize(flat, household, meanwhile, trained, tmp_path):
    start, until = flat.now, household.last_dinner + 3 * 3600 + 0.5
    await flat.set_up(trained.path)
    for pause in (household.last_doorbell.start + 100, start + 7000):
        await flat.play(pause)
        await restart(flat)
    await flat.play(until)

    initial = [row._replace(time=start) for row in household.states_at(start)]
    rows = [*initial, *(row for row in household.rows if start < row.time <= until)]
    write_csv(
        tmp_path / "history.csv",
        ["entity_id", "state", "last_changed"],
        ((row.entity_id, row.state, iso(row.time)) for row in rows),
    )
    replayed = {}
    for view in ("live", "settled"):
        arguments = "--history", tmp_path / "history.csv", "--time-zone", "UTC", "--until", iso(until), "--view", view
        meanwhile("recognize", "--model", trained.path, *arguments, "--out", tmp_path / "out.csv")
        spans = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
        replayed[view] = [span for span in spans if span["activity"] != "toileting"]

    assert len(replayed["live"]) >= 5
    assert sorted(
        (event["episode"], seconds(event["started"]) + event["duration"], event["event_type"] == "paused")
        for event in flat.events
        if event["event_type"] != "ended"
    ) == sorted((span["episode"], seconds(span["start"]), span["state"] == "paused") for span in replayed["live"])
    episodes = {}
    for span in replayed["settled"]:
        if span["state"] == "active":
            episodes.setdefault(span["episode"], [seconds(span["start"]), 0])[1] = seconds(span["end"])
    assert sorted([seconds(entry["start"]), seconds(entry["end"])] for entry in await calendar(flat)) == sorted(
        episodes.values()
    )


async def test_a_trip_to_the_door_pauses_cooking(hass, cooking, household):
    concurrent = hass.states.get("sensor.meanwhile_concurrent_activities")
    assert (concurrent.state, concurrent.attributes["activities"]) == ("2", ["cooking", "watching_tv"])
    await cooking.play(household.last_doorbell.end - 20)
    states = [cooking.state(name) for name in ("sensor.meanwhile_cooking", "binary_sensor.meanwhile_cooking")]
    assert (states, cooking.state("sensor.meanwhile_interleaved_activities")) == (["paused", "on"], "1")
    await cooking.play(household.last_dinner + 3 * 3600)
    assert cooking.changes("cooking")[:3] == ["started", "paused", "resumed"]
    assert cooking.changes("cooking")[-1] == "ended"
    assert (
        len({(event["episode"], event["area"]) for event in cooking.events if event["episode"].startswith("cooking")})
        == 1
    )
    await restart(cooking)
    (entry,) = [entry for entry in await calendar(cooking) if entry["summary"] == "Cooking"]
    assert (entry["location"], entry["description"][:11]) == ("Kitchen", "Paused from")
    assert "Toileting" not in str(await calendar(cooking))


async def test_what_happened_while_meanwhile_was_down_comes_from_the_recorder(recorder_mock, hass, cooking, household):
    episode = hass.states.get("sensor.meanwhile_cooking").attributes["episode"]
    await async_wait_recording_done(hass)
    await restart(cooking, down_until=household.last_doorbell.end + 120)
    assert cooking.changes("cooking") == ["started"]
    assert hass.states.get("sensor.meanwhile_cooking").attributes["episode"] == episode
    assert [entry["description"][:6] for entry in await calendar(cooking) if entry["summary"] == "Cooking"] == [
        "Paused"
    ]


async def test_the_first_set_up_is_warmed_from_the_recorder(recorder_mock, hass, flat, household, trained):
    flat.begin(flat.now + 1)
    await flat.play(household.last_doorbell.start - 40)
    await flat.set_up(trained.path)
    started = hass.states.get("sensor.meanwhile_cooking").attributes["started"]
    assert seconds(started) == pytest.approx(household.last_dinner, abs=45)


async def test_a_renamed_input_is_followed(hass, flat, household, trained):
    registry = er.async_get(hass)
    hass.states.async_remove("media_player.tv")
    registry.async_get_or_create("media_player", "test", "tv", suggested_object_id="tv")
    await flat.set_up(trained.path)
    registry.async_update_entity("media_player.tv", new_entity_id="media_player.telly")
    flat.renamed["media_player.tv"] = "media_player.telly"
    await flat.play(household.last_dinner)
    diagnostics = await async_get_config_entry_diagnostics(hass, flat.entry)
    assert all(source["reporting"] for source in diagnostics["inputs"])
    assert flat.state("sensor.meanwhile_watching_tv") == "active"


async def test_a_failure_shows_as_unavailable_and_recovers(cooking, caplog):
    with patch("custom_components.meanwhile.runtime.runner.Recognizer.predict", side_effect=MemoryError):
        await cooking.play(cooking.now + 130, quiet=True)
    assert (cooking.state("sensor.meanwhile_watching_tv"), caplog.text.count("Recognition stopped")) == (
        "unavailable",
        1,
    )
    assert [*cooking.repairs] == ["recognition_stopped"]
    await cooking.play(cooking.now + 70, quiet=True)
    assert cooking.state("sensor.meanwhile_watching_tv") == "active"
    assert (cooking.repairs, caplog.text.count("Recognition is back")) == ({}, 1)


async def test_a_damaged_timeline_is_quarantined_and_stops_nothing(starter, tmp_path, caplog):
    (tmp_path / "meanwhile/timeline.db").write_text("damaged" * 100)
    await starter.play(starter.now + 3 * 3600)
    assert starter.changes("cooking")[-1] == "ended"
    assert caplog.text.count("timeline.db is damaged") == 1
    assert [path.read_text() for path in tmp_path.glob("meanwhile/damaged/*/timeline.db")] == ["damaged" * 100]


async def test_diagnostics_name_no_entity_and_no_state(hass, cooking):
    text = json.dumps(await async_get_config_entry_diagnostics(hass, cooking.entry))
    assert '"role": "hob"' in text
    assert not any(word in text for word in ("sensor.", "Kitchen", "playing", "2027"))


async def test_unloading_leaves_nothing_listening(hass, cooking):
    await hass.config_entries.async_unload(cooking.entry.entry_id)
    with patch("custom_components.meanwhile.runtime.recording.listener.JournalRow") as row_class:
        await cooking.play(cooking.now + 600)
    assert (row_class.call_count, cooking.state("sensor.meanwhile_cooking")) == (0, "unavailable")
