import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.backup import async_post_backup, async_pre_backup
from custom_components.meanwhile.storage.journal import Journal

DAY = 86400
DOOR = "binary_sensor.front_door"


def on_disk(folder, entity_id=DOOR):
    """Read the file directly, as after a power cut. Rows that are still in memory do not count."""
    return [
        (reading.time, reading.state) for reading in Journal(folder / "meanwhile/journal.db").read([entity_id], 0, 1e10)
    ]


async def test_a_change_is_on_disk_within_a_minute_and_not_at_once(starter, tmp_path):
    await starter.play(starter.now + 1, quiet=True)
    starter.hass.states.async_set(DOOR, "on")
    opened = starter.now
    await starter.play(opened + 2, quiet=True)
    assert [state for _, state in on_disk(tmp_path)] == ["off"]
    await starter.play(opened + 60, quiet=True)
    assert (round(on_disk(tmp_path)[-1][0] - opened), on_disk(tmp_path)[-1][1]) == (0, "on")


async def test_the_journal_is_filled_from_the_recorder_and_nothing_is_lost_or_doubled(
    recorder_mock, hass, flat, household, tmp_path
):
    flat.begin(start := flat.now + 1)
    await flat.play(household.last_dinner + 100)
    await async_wait_recording_done(hass)
    await flat.set_up_starter()
    await flat.play(household.last_doorbell.start)
    await hass.config_entries.async_unload(flat.entry.entry_id)
    await flat.play(household.last_doorbell.end + 100)
    await hass.config_entries.async_setup(flat.entry.entry_id)
    await hass.async_block_till_done(wait_background_tasks=True)
    await flat.play(end := flat.now + 200)
    await hass.config_entries.async_unload(flat.entry.entry_id)
    rows = [row for row in on_disk(tmp_path, "sensor.hob_power") if row[0] > start]
    changes = [
        (round(time), state)
        for (_, before), (time, state) in zip([(0, ""), *rows], rows, strict=False)
        if state != before
    ]
    assert len(changes) > 6
    assert changes == [
        (round(row.time), row.state)
        for row in household.rows
        if row.entity_id == "sensor.hob_power" and start < row.time <= end
    ]


async def test_recognition_does_not_wait_for_the_earlier_days_and_a_restart_resumes_them(
    recorder_mock, hass, flat, tmp_path
):
    first = flat.now // DAY + 1
    for day in range(6):
        flat.freezer.move_to(dt_util.utc_from_timestamp((first + day + 0.5) * DAY))
        hass.states.async_set(DOOR, ("on", "off")[day % 2])
    await async_wait_recording_done(hass)
    with patch("custom_components.meanwhile.runtime.recording.backfill.async_fill_earlier_days"):
        await flat.set_up_starter()
    assert (flat.state("sensor.meanwhile_cooking"), on_disk(tmp_path)[0]) == ("idle", ((first + 4) * DAY, "off"))
    await flat.restart()
    rows = [(time / DAY - first, state) for time, state in on_disk(tmp_path) if time >= first * DAY]
    assert rows[:9] == [(half / 2, "on" if half % 4 in (1, 2) else "off") for half in range(9)]


async def test_each_day_begins_with_every_state(starter, tmp_path):
    midnight = (starter.now // DAY + 1) * DAY
    starter.freezer.move_to(dt_util.utc_from_timestamp(midnight + 3600))
    await starter.play(starter.now + 60, quiet=True)
    assert on_disk(tmp_path)[-1] == (midnight, "off")


async def test_a_copy_that_is_made_during_a_backup_is_consistent_while_writing_continues(hass, starter, tmp_path):
    journal = tmp_path / "meanwhile/journal.db"
    await async_pre_backup(hass)
    before = journal.read_bytes()
    hass.states.async_set(DOOR, "on")
    await starter.play(starter.now + 120, quiet=True)
    assert (journal.read_bytes(), on_disk(tmp_path)[-1][1]) == (before, "on")
    with closing(sqlite3.connect(shutil.copy(journal, tmp_path / "copy.db"))) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT count(*) FROM changes").fetchone()[0] >= len(starter.entry.data["inputs"])
    await async_post_backup(hass)


async def test_removal_keeps_the_labels_and_the_journal_under_them(hass, starter, tmp_path):
    await hass.services.async_call("meanwhile", "start", {"activity": "away"}, True)
    labelled = int(starter.now // DAY)
    starter.freezer.move_to(dt_util.utc_from_timestamp(starter.now + 3 * DAY))
    await starter.play(starter.now + 60, quiet=True)
    await hass.config_entries.async_remove(starter.entry.entry_id)
    assert sorted(path.name for path in (tmp_path / "meanwhile").iterdir()) == ["journal.db", "labels.db"]
    assert Journal(tmp_path / "meanwhile/journal.db").days() == [labelled]
    await starter.set_up_starter()
    assert [label.activity for label in await starter.entry.runtime_data.labels.async_between()] == ["away"]


async def test_what_was_erased_does_not_come_back_from_the_recorder(recorder_mock, hass, starter, household, tmp_path):
    await starter.play(household.last_doorbell.end + 60)
    await async_wait_recording_done(hass)
    await hass.services.async_call("meanwhile", "erase", {}, True)
    erased = starter.now
    await hass.async_block_till_done(wait_background_tasks=True)
    assert [round(time - erased) for time, _ in on_disk(tmp_path)] == [0]
