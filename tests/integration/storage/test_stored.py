"""This release opens the files of every earlier release, and leaves the files of a later release untouched."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.meanwhile.config.removal import load_overrides
from custom_components.meanwhile.storage import model_store

SAMPLES = sorted(path.parent for path in Path(__file__).parents[2].glob("stored/*/entry.json"))
assert SAMPLES, "or these tests would be skipped"


@pytest.fixture(params=SAMPLES, ids=lambda path: path.name)
def sample(request, hass, flat, tmp_path):
    async def set_up():
        MockConfigEntry(domain="meanwhile", **sample.entry).add_to_hass(hass)
        await hass.config_entries.async_setup(flat.entry.entry_id)
        await hass.async_block_till_done(wait_background_tasks=True)

    folder = shutil.copytree(request.param / "meanwhile", tmp_path / "meanwhile")
    entry, facts = (json.loads((request.param / f"{name}.json").read_text()) for name in ("entry", "facts"))
    sample = SimpleNamespace(folder=folder, entry=entry, set_up=set_up, **facts)
    return sample


async def test_a_sample_is_opened_whole(hass, flat, sample):
    await sample.set_up()
    data = flat.entry.runtime_data
    assert (flat.repairs, data.resolved.model_file) == ({}, sample.entry["data"]["model"])
    assert (data.activities["cooking"].max_pause, data.names["playing_piano"]) == (1200, "Playing piano")
    assert [(sign.key, sign.activity) for sign in data.resolved.signs] == [("sensor.line", "phone_call")]
    assert [[label.activity, label.start, label.end] for label in data.labels.between()] == sample.labels
    covers = data.labels.between()[0].covers
    assert ("cooking" in covers, "toileting" in covers) == (True, False)
    assert [reading.state for reading in data.journal.read(["sensor.hob_power"], *sample.day)] == sample.hob
    events = data.timeline.events(*sample.day)[: len(sample.events)]
    assert [[event.episode.id, event.type, event.time] for event in events] == sample.events
    assert [subentry["title"] for subentry in load_overrides(hass)["subentries"]] == [
        "Playing piano",
        "Phone call: line is busy",
    ]
    replayed = await data.replays.async_replay(data.resolved, (sample.dinner - 600, sample.dinner + 180))
    assert [span.start for span in replayed.live if span.activity == "cooking"] == [
        pytest.approx(sample.dinner, abs=120)
    ]


async def test_a_newer_entry_is_refused_and_kept(flat, sample, caplog):
    sample.entry["version"] = 99
    await sample.set_up()
    assert (flat.entry.state, flat.entry.data) == (ConfigEntryState.MIGRATION_ERROR, sample.entry["data"])
    assert "version 99 which is higher" in caplog.text


async def test_newer_files_are_named_once_and_left_untouched(hass, flat, sample):
    for path in sample.folder.glob("*.db"):
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    (sample.folder / "wishes.json").write_text('{"version": 99}')
    before = {path: path.read_bytes() for path in sample.folder.glob("*.*")}
    await sample.set_up()
    with pytest.raises(HomeAssistantError, match=r"left as they were.*newer release"):
        await hass.services.async_call("meanwhile", "start", {"activity": "cooking"}, True)
    await flat.play(flat.now + 55)
    assert ([*flat.repairs], flat.state("sensor.meanwhile_cooking"), load_overrides(hass)) == (
        ["newer_files"],
        "idle",
        {},
    )
    assert flat.repairs["newer_files"].translation_placeholders["files"] == "journal.db, labels.db, timeline.db"
    assert {path: path.read_bytes() for path in sample.folder.glob("*.*")} == before


async def test_a_newer_model_names_the_release_to_install_and_is_left_untouched(flat, sample):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 99, "first_read_by": "7.1.0"}))
    sample.entry["data"]["model"] = name = model_store.file_name_for(content.getvalue())
    (sample.folder / "models" / name).write_bytes(content.getvalue())
    await sample.set_up()
    assert "install Meanwhile 7.1.0" in flat.repairs["unusable_model"].translation_placeholders["cause"]
    assert (sample.folder / "models" / name).read_bytes() == content.getvalue()
    assert (flat.entry.data["model"], flat.state("sensor.meanwhile_cooking")) == (name, "idle")
