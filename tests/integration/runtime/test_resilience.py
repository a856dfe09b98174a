"""Recognition goes on, or says that it does not, whatever the clock, the inputs, the recorder and the disk do."""

import asyncio
import logging
import threading
from array import array
from datetime import timedelta
from unittest.mock import Mock, patch

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import get_instance
from pytest_homeassistant_custom_component.common import async_fire_time_changed_exact
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.const import LOGGER
from custom_components.meanwhile.engine.core.times import DAY
from custom_components.meanwhile.engine.decoding.context_buffer import ContextBuffer
from custom_components.meanwhile.engine.decoding.smoother import Smoother
from custom_components.meanwhile.engine.features.step_context import CLOCK, CONTEXT_COLUMNS, TIME
from custom_components.meanwhile.engine.recognizer import Recognizer
from custom_components.meanwhile.runtime.recording import listener
from custom_components.meanwhile.runtime.recording.journal_writer import JournalWriter
from custom_components.meanwhile.storage.timeline import Timeline
from meanwhile.engine.core.csv_text import iso
from tests.integration.runtime.test_recognition import calendar, seconds
from tests.integration.storage.test_faults import full_disk

COOKING, TV, SNAPSHOT = "sensor.meanwhile_cooking", "sensor.meanwhile_watching_tv", "meanwhile.bookmark"
YEARS = 50 * 365 * DAY


def warnings_in(caplog):
    """What Meanwhile has put into the log at Home Assistant's default level."""
    return [text for name, level, text in caplog.record_tuples if name == LOGGER.name and level >= logging.WARNING]


def saved_state(flat):
    return flat.entry.runtime_data.coordinator._runner._recognizer.save()


@pytest.fixture
async def dinner(starter, household):
    """The starter, shortly before the doorbell: cooking, with the TV on."""
    await starter.play(household.last_doorbell.start - 40)
    assert (starter.state(COOKING), starter.state(TV)) == ("active", "active")
    return starter


@pytest.fixture
def set_clock(hass, flat, household, monkeypatch):
    """Moves the wall clock and the household's day with it, but not the event loop's clock."""

    def jump(by):
        steady = hass.loop.time
        flat.freezer.tick(timedelta(seconds=by))
        monkeypatch.setattr(hass.loop, "time", lambda: steady() - by)
        rows = [row._replace(time=row.time + by) for row in flat.household.rows]
        flat.household = Mock(rows=rows, entities=household.entities)

    return jump


@pytest.mark.parametrize("jump", [-YEARS, -600, 600, YEARS])
async def test_when_the_clock_jumps_all_goes_on_as_if_it_had_not(hass, dinner, household, set_clock, jump, caplog):
    await hass.services.async_call("meanwhile", "start", {"activity": "showering", "duration": 600}, True)
    set_clock(jump)
    await dinner.play(household.last_doorbell.end + 120 + jump)
    assert dinner.changes("cooking") == ["started", "paused", "resumed"]
    assert dinner.changes("showering") == ["started"]
    await dinner.play(household.last_dinner + 2 * 3600 + jump)
    assert (dinner.changes("cooking")[-1], dinner.changes("showering")[-1]) == ("ended", "ended")
    assert all(0 <= event["duration"] < 4 * 3600 for event in dinner.events)
    entries = await calendar(dinner)
    assert all(seconds(entry["end"]) - seconds(entry["start"]) < 4 * 3600 for entry in entries)
    cooked = [seconds(entry["end"]) for entry in entries if entry["summary"] == "Cooking"]
    assert any(end > household.last_doorbell.end + jump for end in cooked)
    assert warnings_in(caplog) == [f"The clock jumped by {jump} s; what was under way goes on"]


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_boot_without_a_clock(dinner, household, set_clock, hass_storage, crashed):
    def boot():
        set_clock(-YEARS)
        if crashed:
            hass_storage[SNAPSHOT]["data"]["memory"] = None

    await dinner.restart(boot)
    await dinner.play(household.last_doorbell.end - 20 - YEARS)
    assert dinner.state(COOKING) in (("paused", "idle") if crashed else ("paused",))
    set_clock(YEARS)
    await dinner.play(household.last_doorbell.end + 120)
    assert dinner.state(COOKING) == "active"
    assert all(0 <= event["duration"] < 4 * 3600 for event in dinner.events)


def test_an_inputs_last_state_stays_its_last_when_the_clock_goes_back(hass, flat):
    queue = listener.Listener(hass, ["light.kitchen"], Mock(), lambda _: None)
    queue.take(flat.now)
    for state, at in (("dim", flat.now + 500), ("bright", flat.now - 1)):
        hass.states.async_set("light.kitchen", state, timestamp=at)
    assert [row.state for row in queue.take(flat.now)] == ["dim", "bright"]


def all_unavailable(flat):
    for entity_id in flat.household.entities:
        flat.hass.states.async_set(entity_id, "unavailable")


async def test_a_short_dropout_of_every_input_changes_nothing(dinner):
    before = [*dinner.events]
    all_unavailable(dinner)
    await dinner.play(dinner.now + 20, quiet=True)
    dinner.begin(dinner.now)
    await dinner.play(dinner.now + 10, quiet=True)
    assert (dinner.events, dinner.state(COOKING)) == (before, "active")


async def test_with_every_input_unavailable_nothing_is_claimed(hass, dinner, caplog):
    all_unavailable(dinner)
    await dinner.play(dinner.now + 360, quiet=True)
    shown = [COOKING, TV, "binary_sensor.meanwhile_away", "sensor.meanwhile_concurrent_activities"]
    assert {dinner.state(entity_id) for entity_id in shown} == {"unavailable"}
    assert dinner.changes("watching_tv")[-1] == dinner.changes("cooking")[-1] == "ended"
    before, blind_from = [*dinner.events], dinner.now
    await dinner.play(dinner.now + 2 * 3600, quiet=True)
    assert dinner.events == before
    assert all(seconds(entry["end"]) <= blind_from for entry in await calendar(dinner))
    await hass.services.async_call("meanwhile", "start", {"activity": "cooking"}, True)
    assert dinner.state(COOKING) == "active"
    dinner.begin(dinner.now)
    await dinner.play(dinner.now + 2, quiet=True)
    assert "unavailable" not in {dinner.state(entity_id) for entity_id in shown}
    assert warnings_in(caplog) == ["Every input is unavailable, so no activity can be told"]


async def test_inputs_that_fail_in_a_home_that_has_been_quiet_for_days_are_noticed(starter):
    for _ in range(30):
        starter.freezer.tick(timedelta(hours=2))
        await starter.play(starter.now + 1, quiet=True)
    all_unavailable(starter)
    await starter.play(starter.now + 310, quiet=True)
    assert starter.state("sensor.meanwhile_away") == "unavailable"


@pytest.mark.parametrize("nonsense", ["nan", "inf", "-Infinity", "1e999", "4294967295", "-9999", "error"])
async def test_nonsense_in_a_number_stops_nothing(hass, starter, household, nonsense, caplog):
    for entity_id in ("sensor.hob_power", "sensor.bathroom_humidity"):
        before = hass.states.get(entity_id)
        hass.states.async_set(entity_id, nonsense, before.attributes)
        await starter.play(starter.now + 3, quiet=True)
        hass.states.async_set(entity_id, before.state, before.attributes)
    await starter.play(starter.now + 900)
    assert [line.partition(", which")[0] for line in warnings_in(caplog)] == [
        f"{name} reported '{nonsense}'" for name in ("Hob power", "Bathroom humidity")
    ]
    await starter.restart()
    starter.events.clear()
    await starter.play(household.last_doorbell.end + 120)
    assert starter.changes("cooking") == ["started", "paused", "resumed"]
    await starter.play(household.last_dinner + 3600)
    assert (starter.state(COOKING), starter.state("sensor.meanwhile_showering")) == ("idle", "idle")
    assert "ERROR" not in caplog.text


async def test_a_step_that_hangs_shows_as_unavailable(hass, dinner, caplog):
    freed, predict = threading.Event(), Recognizer.predict
    with (
        patch("custom_components.meanwhile.runtime.runner._QUICK_S", -1),
        patch.object(Recognizer, "predict", lambda *given: freed.wait(30) and predict(*given)),
    ):
        for _ in range(8):
            dinner.freezer.tick(timedelta(seconds=30))
            async_fire_time_changed_exact(hass)
            await asyncio.sleep(0)
        shown = dinner.state(TV)
        freed.set()
        await hass.async_block_till_done()
    assert (shown, dinner.state(TV), caplog.text.count("s behind")) == ("unavailable", "active", 1)


@pytest.mark.parametrize("work", ["settle", "preview"])
async def test_live_events_wait_neither_for_settling_nor_for_a_calendar(hass, dinner, work):
    entered, freed, real = asyncio.Event(), threading.Event(), getattr(Smoother, work)

    def held(*given):
        hass.loop.call_soon_threadsafe(entered.set)
        freed.wait(30)
        done.append(work)
        return real(*given)

    done, reading = [], None
    with patch.object(Smoother, work, held):
        if work == "preview":
            reading = hass.async_create_background_task(calendar(dinner), "read")
        else:
            dinner.freezer.tick(timedelta(seconds=1800))
            async_fire_time_changed_exact(hass)
        await entered.wait()
        await hass.services.async_call("meanwhile", "start", {"activity": "showering"}, True)
        seen = dinner.state("sensor.meanwhile_showering"), [*done]
        freed.set()
        await hass.async_block_till_done(wait_background_tasks=True)
    assert seen == ("active", [])
    assert not reading or "Cooking" in str(reading.result())


async def test_no_step_runs_while_a_cancelled_calendar_read_still_copies_the_steps(hass, dinner):
    entered, freed, copy = asyncio.Event(), threading.Event(), ContextBuffer.copy

    def held(buffer):
        hass.loop.call_soon_threadsafe(entered.set)
        freed.wait(30)
        return copy(buffer)

    coordinator = dinner.entry.runtime_data.coordinator
    with patch.object(ContextBuffer, "copy", held):
        reading = hass.async_create_task(coordinator.async_settled_events(0, dinner.now))
        await entered.wait()
        reading.cancel()
        await asyncio.wait([reading])
        locked = coordinator._live_lock.locked()
        freed.set()
        await hass.async_block_till_done()
    assert (locked, coordinator._live_lock.locked()) == (True, False)


async def test_settling_that_fails_is_told_and_tried_again(dinner, caplog):
    with patch.object(Smoother, "settle", side_effect=MemoryError):
        await dinner.play(dinner.now + 1800)
    assert (dinner.state(TV), caplog.text.count("Recognition stopped")) == ("unavailable", 1)
    await dinner.play(dinner.now + 70)
    assert (dinner.state(TV) != "unavailable", dinner.repairs) == (True, {})


async def test_a_snapshot_of_release_0_1_0_continues_its_episodes(dinner, hass_storage, caplog):
    def as_released():
        episode = {"id": "away-1", "activity": "away", "state": "active", "start": 1.0, "since": 1.0, "area": None}
        hass_storage[SNAPSHOT]["data"] = {
            "time": dinner.now,
            "standing": {
                "time": dinner.now // 1,
                "episodes": {"away": episode | {"interrupted_by": []}},
                "holds": {"away": {"active": True, "since": 1.0, "until": dinner.now + 600}},
                "leanings": {"sleeping": {"time": dinner.now, "gathered": 0.1, "rate": -1.0, "due": 1e12}},
            },
            "fingerprint": "of a manifest in format 1",
            "memory": {"progress": {}, "traces": [], "touched": [], "network": {}, "recent": {}, "showings": []},
        }

    await dinner.restart(as_released)
    await dinner.play(dinner.now + 300)
    assert (dinner.hass.states.get("sensor.meanwhile_away").attributes["episode"], warnings_in(caplog)) == (
        "away-1",
        [],
    )


DAMAGE = {
    "not an object": lambda stored: stored.update(data=[1]),
    "no standing": lambda stored: stored["data"].pop("standing"),
    "a garbled episode": lambda stored: stored["data"]["standing"]["episodes"].update(cooking=7),
    "a newer version": lambda stored: stored.update(version=99),
    "garbled channels": lambda stored: stored["data"]["memory"].update(channel_states=[[1, 2]]),
    "a garbled network": lambda stored: stored["data"]["memory"]["network"].update(cell_1=[[0, 0, 0]]),
    "garbled steps": lambda stored: stored["data"]["memory"]["buffer"].update(logits=""),
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_snapshot_is_done_without(dinner, household, hass_storage, damage):
    await dinner.restart(lambda: DAMAGE[damage](hass_storage[SNAPSHOT]))
    await dinner.play(household.last_doorbell.end + 120)
    assert dinner.state(COOKING) == "active"


async def test_a_snapshot_that_cannot_be_read_is_set_aside(dinner, hass_storage, tmp_path):
    (tmp_path / ".storage").mkdir(exist_ok=True)
    (tmp_path / ".storage" / SNAPSHOT).write_text("what it held")
    await dinner.restart(lambda: DAMAGE["no standing"](hass_storage[SNAPSHOT]))
    assert [path.read_text() for path in tmp_path.glob(f"meanwhile/damaged/*/{SNAPSHOT}")] == ["what it held"]


async def test_after_a_crash_episodes_go_on_and_no_event_comes_twice(recorder_mock, dinner, household, hass_storage):
    on_disk = {**hass_storage[SNAPSHOT]}
    assert on_disk["data"]["memory"] is None
    await async_wait_recording_done(dinner.hass)
    await dinner.restart(lambda: hass_storage.update({SNAPSHOT: on_disk}))
    await dinner.play(household.last_doorbell.end + 120)
    assert dinner.changes("cooking") == ["started", "paused", "resumed"]


async def test_a_timeline_that_cannot_be_written_stops_nothing_and_loses_nothing(dinner, household, tmp_path):
    with full_disk():
        await dinner.play(household.last_dinner + 2 * 3600)
    assert (dinner.changes("cooking")[:3], dinner.state(COOKING)) == (["started", "paused", "resumed"], "idle")
    await dinner.play(dinner.now + 1900)
    saved = Timeline(tmp_path / "meanwhile/timeline.db").events(0, dinner.now)
    assert "cooking" in {event.episode.activity for event in saved}


async def test_a_recorder_that_fails_costs_only_the_warm_up(recorder_mock, dinner, household):
    with patch("custom_components.meanwhile.runtime.recording.recorder_history._read_chunk", side_effect=RuntimeError):
        await dinner.restart()
        await dinner.play(household.last_doorbell.end + 120)
    assert dinner.changes("cooking") == ["started", "paused", "resumed"]


async def test_a_recorder_that_is_migrating_is_not_waited_for(recorder_mock, hass, dinner, household):
    await hass.config_entries.async_unload(dinner.entry.entry_id)
    with (
        patch.object(get_instance(hass), "async_db_ready", migrating := hass.loop.create_future()),
        patch("custom_components.meanwhile.runtime.recording.recorder_history._RECORDER_TIMEOUT_S", 0),
    ):
        await hass.config_entries.async_setup(dinner.entry.entry_id)
        await dinner.play(household.last_doorbell.end + 120)
    assert (dinner.changes("cooking"), migrating.cancelled()) == (["started", "paused", "resumed"], False)


@pytest.mark.parametrize("recorder_config", [{"exclude": {"domains": ["binary_sensor", "light", "sensor"]}}])
async def test_inputs_that_the_recorder_leaves_out_are_heard(recorder_mock, flat, household):
    flat.begin(flat.now + 1)
    await flat.play(household.last_dinner + 30)
    await flat.set_up_starter()
    await flat.play(household.last_doorbell.start - 40)
    assert flat.state(COOKING) == "active"


# A database in memory cannot be read before the commit, so each read would wait until it fails.
@pytest.mark.parametrize(("recorder_config", "persistent_database"), [({"commit_interval": 30}, True)])
async def test_changes_that_are_not_committed_yet_are_heard_once(recorder_mock, hass, starter):
    def ring(times):
        for _ in range(times):
            starter.freezer.tick(timedelta(seconds=1))
            hass.states.async_set("event.doorbell", iso(starter.now))

    await async_wait_recording_done(hass)
    await starter.play(starter.now + 2, quiet=True)
    before = saved_state(starter).stepper.serial
    await starter.restart(lambda: ring(4))
    ring(2)
    await starter.play(starter.now + 2, quiet=True)
    assert saved_state(starter).stepper.serial == before + 6


async def test_habits_follow_the_homes_time_zone_when_it_is_changed(hass, starter):
    await hass.config.async_update(time_zone="Asia/Tokyo")
    await starter.play(starter.now + 400)
    moment = array("d", saved_state(starter).buffer.contexts)[-CONTEXT_COLUMNS:]
    assert moment[CLOCK] == (moment[TIME] + 9 * 3600) % DAY


async def test_set_up_does_not_wait_for_history_and_unloading_stops_the_reading(recorder_mock, hass, starter):
    await hass.config_entries.async_unload(starter.entry.entry_id)
    starter.freezer.tick(timedelta(days=9))
    reading, freed, threads, cancel = asyncio.Event(), threading.Event(), [], JournalWriter.cancel

    def read(*_):
        threads.append(threading.current_thread())
        hass.loop.call_soon_threadsafe(reading.set)
        return [] if freed.wait(30) else None

    with patch("custom_components.meanwhile.runtime.recording.recorder_history._read_chunk", read):
        assert await hass.config_entries.async_setup(starter.entry.entry_id)
        await reading.wait()
        with patch.object(JournalWriter, "cancel", lambda writer: (cancel(writer), freed.set())):
            assert await hass.config_entries.async_unload(starter.entry.entry_id)
    assert len(threads) <= 2  # of 12 pieces to warm up from, and 108 for the journal
    assert threading.current_thread() not in threads


async def test_an_input_that_is_ready_minutes_after_boot_is_used_from_its_first_state(hass, starter, household):
    await starter.play(household.last_dinner - 200)
    await starter.restart(lambda: hass.states.async_remove("sensor.hob_power"))
    await starter.play(starter.now + 120, quiet=True)
    hass.states.async_set("sensor.hob_power", "1.0", {"unit_of_measurement": "W"})
    await starter.play(starter.now + 5, quiet=True)
    hass.states.async_set("sensor.hob_power", "1800", {"unit_of_measurement": "W"})
    await starter.play(starter.now + 90, quiet=True)
    assert (starter.state(COOKING), starter.repairs) == ("active", {})


async def test_a_day_writes_few_states(hass, flat, household):
    flat.begin(household.end - DAY)
    await flat.set_up_starter()
    own, written = {entry.entity_id for entry in er.async_get(hass).entities.values()}, []
    hass.bus.async_listen(EVENT_STATE_CHANGED, callback(lambda event: written.append(event.data["entity_id"])))
    await flat.play(household.end)
    rows = sum(entity_id in own for entity_id in written)
    assert len(flat.events) > 20
    assert rows <= 5 * len(flat.events) < 2000  # an activity's three entities, and the two counts
