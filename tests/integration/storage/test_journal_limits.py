"""The journal stays within its limits, keeps the recent days, drops jitter, and follows a change of unit."""

import csv
import random
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.engine.core.periods import NO_TIME, Periods
from custom_components.meanwhile.engine.learning.labels import Label, Source
from custom_components.meanwhile.storage import pruning
from custom_components.meanwhile.storage.journal import Journal
from custom_components.meanwhile.storage.rows import JournalRow, convert_state

DAY, HOB = 86400, "sensor.hob_power"


def fill(journal, days, rows=1):
    journal.add((JournalRow(day * DAY + second, "a", f"{second:040}") for day in days for second in range(rows)), [], 0)
    return journal


def test_the_oldest_days_go_first_but_not_those_that_people_labelled(tmp_path):
    journal = fill(Journal(tmp_path / "journal.db"), range(100, 600))
    assert pruning.prune(journal, Periods([(102.5 * DAY, 102.6 * DAY)]), 599.5 * DAY) is None
    assert journal.days() == [101, 102, *range(237, 600)]


def test_at_the_cap_the_last_14_days_stay_and_the_file_shrinks(tmp_path):
    journal = fill(Journal(tmp_path / "journal.db"), [*range(100, 140), 9000], 500)
    before = journal.file_size()
    with patch.object(pruning, "MAX_BYTES", 1):
        excess = pruning.prune(journal, Periods([(102.5 * DAY, 102.6 * DAY)]), 139.5 * DAY)
    assert (journal.days(), excess.labelled) == ([101, 102, *range(125, 140), 9000], 2)
    assert journal.file_size() < before / 2


def test_days_that_were_deleted_are_a_gap(tmp_path):
    journal = fill(Journal(tmp_path / "journal.db"), range(100, 104))
    pruning.prune(journal, NO_TIME, 103.5 * DAY)
    journal.delete_day(101)
    for start in (100, 101):
        assert [row.time for row in journal.rows(["a"], start * DAY, 102 * DAY) if row.state == "unavailable"] == [
            101 * DAY
        ]


async def label_500_days(flat, source):
    data, today = flat.entry.runtime_data, int(flat.now // DAY)
    journal = fill(data.journal, range(today - 500, today))
    labels = [Label("cooking", day * DAY, day * DAY + 60, source=source) for day in range(today - 500, today)]
    await data.labels.async_change(labels)
    await flat.restart()
    return journal


async def test_a_sure_sign_protects_no_day(hass, starter):
    journal = await label_500_days(starter, Source.SURE_SIGN)
    assert (len(journal.days()), starter.repairs) == (365, {})
    await hass.config_entries.async_remove(starter.entry.entry_id)
    assert not journal.path.exists()


async def test_labelled_days_that_do_not_fit_go_only_with_consent(hass, starter):
    journal = await label_500_days(starter, Source.PANEL)
    assert (len(journal.days()), [*starter.repairs]) == (501, ["journal_full"])
    await async_setup_component(hass, "repairs", {})
    flow = await repairs_flow_manager(hass).async_init("meanwhile", data={"issue_id": "journal_full"})
    assert flow["description_placeholders"]["labelled"] == "486"
    await repairs_flow_manager(hass).async_configure(flow["flow_id"], {})
    assert (len(journal.days()), journal.days()[-1], starter.repairs) == (328, starter.now // DAY, {})


async def test_recent_days_that_do_not_fit_raise_a_repair(starter):
    with patch.object(pruning, "MAX_BYTES", 1):
        await starter.restart()
    assert [*starter.repairs] == ["journal_busy"]


async def test_a_meter_that_reports_every_second_writes_its_steps_and_little_else(hass, starter):
    rng, steps = random.Random(0), {}
    for watts in (0.6, 1800, 1200, 0.6):
        steps[round(starter.now)] = watts
        for _ in range(300):
            hass.states.async_set(HOB, f"{watts * rng.gauss(1, 0.02):.3f}", {"unit_of_measurement": "W"})
            await starter.play(starter.now + 1, quiet=True)
    await starter.entry.runtime_data.journal_writer.async_flush()
    kept = starter.entry.runtime_data.journal.read([HOB], min(steps) - 1, starter.now)
    assert len(kept) < 100
    assert {
        time: float(next(reading.state for reading in kept[::-1] if round(reading.time) <= time)) for time in steps
    } == (pytest.approx(steps, rel=0.1))


@pytest.mark.parametrize("running", [True, False])
async def test_a_number_keeps_its_meaning_when_its_unit_changes(recorder_mock, hass, api, starter, running):
    began = starter.now
    if not running:
        await hass.config_entries.async_unload(starter.entry.entry_id)
    for state, unit in (("0.5", "W"), ("0.0006", "kW"), ("1.8", "kW")):
        await starter.play(starter.now + 100, quiet=True)
        hass.states.async_set(HOB, state, {"unit_of_measurement": unit})
    await starter.play(starter.now + 200, quiet=True)
    await async_wait_recording_done(hass)
    await starter.restart()
    day = await api("day", date=datetime.fromtimestamp(starter.now, UTC).date().isoformat())
    (on,) = next(lane["on"] for lane in day["inputs"] if lane["name"] == "Hob power")
    assert on == pytest.approx([began + 300, began + 500], abs=1)
    assert (await api("why", activity="cooking", start=str(on[0]), end=str(on[1])))["inputs"][0]["name"] == "Hob power"
    history, entities = [
        csv.DictReader((await api(f"{name}.csv")).decode().splitlines()) for name in ("history", "entities")
    ]
    assert [*dict.fromkeys(row["state"] for row in history if row["entity_id"] == HOB)][-3:] == ["0.5", "0.6", "1800"]
    assert [row["unit"] for row in entities if row["entity_id"] == HOB] == ["W"]


@pytest.mark.parametrize(
    ("state", "from_unit", "to_unit", "converted"),
    [
        ("68", "°F", "°C", "20"),
        ("2", "A", "W", "460"),
        ("60", "L/h", "L/min", "1"),
        ("7", "lux", "lx", "7"),
        ("7", "", "W", "7"),
        ("unknown", "kW", "W", "unknown"),
    ],
)
def test_a_state_is_converted_to_the_inputs_unit(state, from_unit, to_unit, converted):
    assert convert_state(state, from_unit, to_unit) == converted
