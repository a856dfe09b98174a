"""Each store is migrated, and a bug in the code never quarantines a file."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from custom_components.meanwhile.config.removal import load_overrides
from custom_components.meanwhile.config_flow import MeanwhileConfigFlow
from custom_components.meanwhile.storage import journal, labels, migrations, timeline
from custom_components.meanwhile.storage.database import Database

RELEASED = Path(__file__).parents[2] / "stored/0.1.0/meanwhile"
STORES = {
    "labels": (labels, "labels", lambda hass, _: labels.LabelStore(hass).between()),
    "journal": (journal, "changes", lambda _, path: journal.Journal(path).read(["sensor.hob_power"], 0, 1e10)),
    "timeline": (timeline, "events", lambda _, path: timeline.Timeline(path).events(0, 1e10)),
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "meanwhile")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("name", STORES)
async def test_an_added_column_loses_nothing(hass, folder, name):
    (module, table, read), path = STORES[name], folder / f"{name}.db"
    before = read(hass, path)
    with patch.object(module, "MIGRATIONS", (*module.MIGRATIONS, f"ALTER TABLE {table} ADD COLUMN area TEXT;")):
        assert (len(before) > 4, read(hass, path)) == (True, before)
    assert (len(execute(path, f"SELECT area FROM {table}")) > 4, (folder / "damaged").exists()) == (True, False)


def test_a_migration_that_fails_changes_nothing(folder):
    path, failing = folder / "journal.db", "DELETE FROM changes; SELECT nonsense FROM changes;"
    before = execute(path, "SELECT * FROM changes")
    with pytest.raises(sqlite3.OperationalError), Database(path, [*journal.MIGRATIONS, failing]).open():
        pass
    assert (execute(path, "SELECT * FROM changes"), execute(path, "PRAGMA user_version")) == (before, [(1,)])


@pytest.mark.parametrize(
    "statement",
    ["SELECT area FROM labels", "SELECT * FROM people", "INSERT INTO labels (id) SELECT id FROM labels"],
)
async def test_a_schema_or_constraint_error_quarantines_no_file(hass, folder, statement):
    store = labels.LabelStore(hass)
    before = store.between()
    for _ in range(2):
        with pytest.raises(sqlite3.DatabaseError):
            store._mirror.write(lambda connection: connection.execute(statement))
        execute(folder / "labels.db", "CREATE INDEX IF NOT EXISTS somebody_elses ON labels (start)")
    assert (store.between(), (folder / "damaged").exists()) == (before, False)


async def test_a_schema_that_the_disk_corrupted_counts_as_damage(hass, folder):
    before, path = labels.LabelStore(hass).between(), folder / "labels.db"
    path.write_bytes(path.read_bytes().replace(b"happened INTEGER", b"happenfd INTEGER"))
    assert (labels.LabelStore(hass).between(), (folder / "damaged").exists()) == (before, True)


async def test_the_entry_the_snapshot_and_the_overrides_are_migrated(hass, starter, hass_storage, tmp_path):
    def marked(stored):
        return stored | {"options": {"migrated": True}}

    await hass.services.async_call("meanwhile", "start", {"activity": "away"}, True)
    (tmp_path / "meanwhile/wishes.json").write_text(json.dumps({"version": 1, "options": {}, "subentries": []}))
    await hass.config_entries.async_unload(starter.entry.entry_id)
    hass_storage["meanwhile.bookmark"]["data"] = {"older": hass_storage["meanwhile.bookmark"]["data"]}
    steps, version = [*migrations.ENTRY, marked], MeanwhileConfigFlow.MINOR_VERSION + 1
    with (
        patch.multiple(migrations, ENTRY=steps, OVERRIDES=[marked], SNAPSHOT=[lambda stored: stored["older"]]),
        patch.object(MeanwhileConfigFlow, "MINOR_VERSION", version),
    ):
        await starter.restart()
        assert starter.entry.options == load_overrides(hass)["options"] == {"migrated": True}
        assert (starter.entry.minor_version, starter.state("sensor.meanwhile_away")) == (version, "active")
