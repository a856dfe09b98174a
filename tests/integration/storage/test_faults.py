"""Faults of the disk and the clock. benchmarks/faults.py repeats them on a real, killed Home Assistant."""

import os
import random
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.engine.decoding.decoder_state import DecoderState
from custom_components.meanwhile.engine.decoding.episodes import Episode, EpisodeEvent, EventType
from custom_components.meanwhile.engine.decoding.states import ActivityState
from custom_components.meanwhile.engine.learning.labels import Label
from custom_components.meanwhile.storage import mirror, model_store
from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.labels import LabelStore
from custom_components.meanwhile.storage.rows import JournalRow
from custom_components.meanwhile.storage.timeline import Timeline
from tests.integration.asking import label

DAY, PAGE = 86400, 4096
DOOR = "binary_sensor.front_door"
DAMAGE = {
    "overwritten": lambda content: b"damaged" * 1000,
    "truncated": lambda content: content[: len(content) // PAGE // 2 * PAGE],
    "a page": lambda content: with_corrupt_page(content, len(content) // PAGE * 2 // 3),
}


def with_corrupt_page(content, page):
    return content[: page * PAGE] + b"\xff" * PAGE + content[(page + 1) * PAGE :]


def corrupt(path, damage=DAMAGE["overwritten"]):
    path.write_bytes(content := damage(path.read_bytes()))
    return content


def quarantined(folder):
    """The contents of the quarantined files."""
    return sorted(path.read_bytes() for path in folder.glob("damaged/*/*") if not path.name.endswith(("-wal", "-shm")))


def door_states(folder, start=0):
    return [reading.state for reading in Journal(folder / "journal.db").read([DOOR], start, 1e10)]


def store_labels(hass, count=500):
    labels = [Label("cooking", 100 * number, 100 * number + 50, id=f"label {number}") for number in range(count)]
    LabelStore(hass).change(labels, [], {"cooking": "Koken"})
    return labels


def variant(model, number):
    """The bytes of a model that differs from this model only in its manifest."""
    return replace(model, manifest=replace(model.manifest, taught=((0.0, float(number)),))).content


@contextmanager
def full_disk():
    """Make every write to a file fail, in this process."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "meanwhile"


def test_a_journal_write_that_is_interrupted_leaves_the_earlier_rows(tmp_path, folder):
    (journal := Journal(folder / "journal.db")).add([JournalRow(DAY, DOOR, "on")], [DOOR], DAY)
    with journal.database.open() as database:
        database.executemany(
            "INSERT INTO changes VALUES (?, 1, ?, 0, NULL)", ((time, "x" * 900) for time in range(5000))
        )
        killed = shutil.copytree(folder, tmp_path / "killed")
    assert (killed / "journal.db-wal").stat().st_size > 2**20
    assert (door_states(killed), quarantined(killed)) == (["on"], [])


async def test_a_label_edit_that_is_interrupted_between_the_two_files_is_completed(hass, folder):
    labels, write = store_labels(hass), mirror._write

    def write_main_only(database, change):
        if "spare" in database.path.name:
            raise KeyboardInterrupt
        write(database, change)

    with patch.object(mirror, "_write", write_main_only), pytest.raises(KeyboardInterrupt):
        LabelStore(hass).change([], [labels[0].id], {})
    assert LabelStore(hass).between() == labels[1:]
    corrupt(folder / "labels.db")
    assert LabelStore(hass).between() == labels[1:]


async def test_labels_are_read_on_a_full_disk_though_the_spare_cannot_be_made(hass, folder):
    labels = store_labels(hass)
    (folder / "labels.spare.db").unlink()
    with full_disk():
        assert LabelStore(hass).between() == labels
    LabelStore(hass).check_files()
    corrupt(folder / "labels.db")
    assert LabelStore(hass).between() == labels


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_either_file_of_labels_is_restored_from_the_other(hass, folder, damage):
    labels, store, damaged = store_labels(hass), LabelStore(hass), []
    for name in ("labels.db", "labels.spare.db", "labels.db"):
        damaged.append(corrupt(folder / name, damage))
        store.check_files()
        assert (store.between(), store.names()) == (labels, {"cooking": "Koken"})
    assert quarantined(folder) == sorted(damaged)


@pytest.mark.parametrize(
    "damage", [lambda content: b"", lambda content: content.replace(b"cooking", b"cookinG")], ids=["emptied", "a value"]
)
async def test_labels_survive_damage_that_sqlite_does_not_see(hass, folder, damage):
    labels = store_labels(hass)
    corrupt(folder / "labels.db", damage)
    assert LabelStore(hass).between() == labels


@pytest.mark.parametrize("name", ["labels.db", "labels.spare.db"])
async def test_no_byte_that_is_changed_in_one_file_changes_a_label(hass, folder, name):
    labels, rng = store_labels(hass, 20), random.Random(0)
    intact = {path: path.read_bytes() for path in folder.glob("*.db")}
    # Skip the header: a changed version there only makes Meanwhile refuse the file.
    used = [offset for offset, byte in enumerate(intact[folder / name]) if byte and offset >= 100]
    for offset in rng.sample(used, 25):
        for path, content in intact.items():
            path.write_bytes(content)
        content = bytearray(intact[folder / name])
        content[offset] ^= 1 << rng.randrange(8)
        (folder / name).write_bytes(content)
        LabelStore(hass).check_files()
        LabelStore(hass).change([last := Label("away", 1e6, 2e6)], [], {})
        assert LabelStore(hass).between() == [*labels, last], offset


@pytest.mark.parametrize(("damage", "min_days"), [("a page", 18), ("truncated", 1)])
def test_the_days_of_a_damaged_journal_that_can_be_read_are_kept(folder, damage, min_days):
    journal = Journal(folder / "journal.db")
    journal.add(
        (JournalRow(day * DAY + n, DOOR, f"{n:020}") for day in range(20) for n in range(200)), [DOOR], 20 * DAY
    )
    damaged = corrupt(journal.path, DAMAGE[damage])
    kept = [state for state in door_states(folder) if state != "unavailable"]
    assert min_days <= len(journal.days()) < 20
    assert (len(kept), quarantined(folder)) == (200 * len(journal.days()), [damaged])


def test_a_timeline_with_a_corrupt_value_is_quarantined(folder):
    Timeline(folder / "timeline.db").add([], DecoderState(time=5))
    with closing(sqlite3.connect(folder / "timeline.db")) as database, database:
        database.execute("UPDATE standing SET standing = 'garbled'")
    assert (Timeline(folder / "timeline.db").state(), len(quarantined(folder))) == (DecoderState(), 1)


@pytest.mark.parametrize("when", ["running", "down"])
async def test_damage_to_every_file_is_reported_once_and_loses_no_label(
    recorder_mock, hass, starter, api, folder, when
):
    await hass.services.async_call("meanwhile", "start", {"activity": "away", "duration": 60}, True)
    for state in ("on", "off"):
        hass.states.async_set(DOOR, state)
        await starter.play(starter.now + 60, quiet=True)
    await async_wait_recording_done(hass)
    damaged = []

    def corrupt_all():
        damaged.extend(corrupt(folder / f"{name}.db") for name in ("journal", "timeline", "labels"))

    if when == "down":
        await starter.restart(corrupt_all)
    else:
        corrupt_all()
    day = await api("day", date=dt_util.now().date().isoformat())
    hass.states.async_set("media_player.tv", "playing")
    await starter.play(starter.now + 120, quiet=True)
    assert ([bar["activity"] for bar in day["bars"] if bar["kind"] == "label"], door_states(folder)[-2:]) == (
        ["away"],
        ["on", "off"],
    )
    assert (starter.state("sensor.meanwhile_watching_tv"), quarantined(folder)) == ("active", damaged)
    assert [*starter.repairs] == ["damaged_files"]
    assert starter.repairs["damaged_files"].translation_placeholders["files"] == "journal.db, labels.db, timeline.db"
    starter.freezer.tick(timedelta(days=7))
    await starter.play(starter.now + 1, quiet=True)
    assert ("damaged_files" in starter.repairs, quarantined(folder)) == (False, damaged)


async def test_a_full_disk_is_reported_once_and_pending_rows_and_labels_are_saved_later(
    hass, starter, api, folder, own_model, caplog
):
    hass.states.async_set("sensor.line", "free")
    await starter.add("sure_sign", {"entity": "sensor.line", "activity": "Phone call"}, {"state": "busy"})
    await api("labels", {"add": [label("cooking", 1, 2)], "remove": []})
    with full_disk():
        for state, line in (("on", "busy"), ("off", "free")):
            hass.states.async_set(DOOR, state)
            hass.states.async_set("sensor.line", line)
            await starter.play(starter.now + 120, quiet=True)
        with pytest.raises(HomeAssistantError, match="left as they were"):
            await hass.services.async_call("meanwhile", "start", {"activity": "away"}, True)
        await api("model.meanwhile", own_model.content, status=500)
        assert ([*starter.repairs], starter.changes("phone_call")[0]) == (["cannot_write"], "started")
        assert [stored.activity for stored in LabelStore(hass).between()] == ["cooking"]
    await starter.play(starter.now + 60, quiet=True)
    assert (starter.repairs, door_states(folder)[-2:], "model" in starter.entry.data) == ({}, ["on", "off"], False)
    assert [stored.activity for stored in LabelStore(hass).between()] == ["cooking", "phone_call"]
    assert (caplog.text.count("journal.db cannot be used"), quarantined(folder)) == (1, [])


async def test_a_damaged_model_falls_back_to_the_previous_model_until_it_is_uploaded_again(
    starter, api, folder, own_model
):
    older, newer = (variant(own_model, number) for number in (1, 2))
    for content in (older, newer):
        await api("model.meanwhile", content)
    damaged = []
    for content, running in ((newer, model_store.file_name_for(older)), (older, None)):
        damaged.append(corrupt(folder / "models" / model_store.file_name_for(content), DAMAGE["a page"]))
        await starter.restart()
        assert (starter.entry.runtime_data.resolved.model_file, [*starter.repairs]) == (running, ["unusable_model"])
        assert starter.state("sensor.meanwhile_cooking") == "idle"
    assert (await api("report"))["model"] == "starter"
    await api("model.meanwhile", newer)
    assert (starter.entry.runtime_data.resolved.model_file, starter.repairs) == (model_store.file_name_for(newer), {})
    assert quarantined(folder) == sorted(damaged)


async def test_damaged_overrides_are_quarantined_and_set_up_continues(flat, folder):
    folder.mkdir()
    (folder / "wishes.json").write_text('{"version": 1, "opt')
    await flat.set_up_starter()
    assert (flat.entry.state, quarantined(folder)) == (ConfigEntryState.LOADED, [b'{"version": 1, "opt'])


async def test_with_no_model_that_can_run_set_up_fails_and_says_why(hass, starter):
    data = {**starter.entry.data, "inputs": [], "model": "gone.meanwhile", "references": {}}
    await starter.restart(lambda: hass.config_entries.async_update_entry(starter.entry, data=data))
    assert (starter.entry.state, "its file is gone" in starter.entry.reason) == (ConfigEntryState.SETUP_ERROR, True)


async def test_old_models_and_interrupted_uploads_are_pruned_but_none_that_the_entry_may_name(api, folder, own_model):
    contents, models = [variant(own_model, number) for number in range(7)], folder / "models"
    await api("model.meanwhile", contents[0])
    (models / "tmpcutoff").write_bytes(b"half")
    (models / "mine.meanwhile").write_bytes(own_model.content)
    for content in contents[1:6]:
        await api("model.meanwhile", content)
        await api("roll_back", {})
    assert len([*models.iterdir()]) == 8
    for number, content in enumerate(contents[:6]):
        os.utime(models / model_store.file_name_for(content), (number, number))
    await api("model.meanwhile", contents[6])
    kept = {model_store.file_name_for(contents[number]) for number in (0, 2, 3, 4, 5, 6)}
    assert {path.name for path in models.iterdir()} == {"mine.meanwhile", *kept}


@pytest.mark.parametrize("jump", [-50 * 365 * DAY, -DAY, -3600, 3600, 50 * 365 * DAY])
async def test_the_journal_survives_a_clock_that_is_wrong_for_a_while(hass, starter, folder, jump):
    data, start = starter.entry.runtime_data, starter.now
    data.journal.add([JournalRow(start - 100 * DAY, DOOR, "long ago")], [], 0)
    for time, state in ((start + 10, "on"), (start + jump, "off"), (start + 20, "on")):
        starter.freezer.move_to(dt_util.utc_from_timestamp(time))
        hass.states.async_set(DOOR, state)
        await data.journal_writer.async_flush()
    hass.states.async_set(DOOR, "off")
    starter.freezer.move_to(dt_util.utc_from_timestamp(start + 30))
    hass.states.async_set(DOOR, "on")
    await data.journal_writer.async_flush()
    starter.freezer.move_to(dt_util.utc_from_timestamp(start + 4000))
    await data.journal_writer.async_flush()
    journal = data.journal
    assert ("long ago" in door_states(folder), len(journal.days()) <= 3) == (True, True)
    assert [reading.state for reading in journal.read([DOOR], start + 3700, start + 4000)] == ["on"]


def test_the_timeline_keeps_its_last_365_days_whatever_the_date(folder):
    def events_on(day):
        episode = Episode(f"cooking-{day}", "cooking", ActivityState.IDLE, day * DAY, day * DAY + 60)
        return [
            EpisodeEvent(day * DAY, EventType.STARTED, episode),
            EpisodeEvent(day * DAY + 60, EventType.ENDED, episode),
        ]

    timeline = Timeline(folder / "timeline.db")
    timeline.add([event for day in range(400) for event in events_on(day)], DecoderState(time=30_000 * DAY))
    assert timeline.first_event_time() == 35 * DAY
