"""The time in which Home Assistant was down is a gap, and a replay gives what the entities showed."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.core import Context
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.engine.decoding.states import ActivityState
from custom_components.meanwhile.engine.features.channel_state import LEVEL
from custom_components.meanwhile.engine.inputs.gaps import gaps_in
from meanwhile.trainer.io.history import read_history
from tests.integration.asking import label
from tests.integration.runtime.test_recognition import calendar, seconds
from tests.integration.runtime.test_resilience import COOKING, SNAPSHOT, dinner, set_clock, warnings_in  # noqa: F401

HOUR, DAY = 3600, 86400
pytestmark = pytest.mark.usefixtures("dinner")


def date_of(time):
    return datetime.fromtimestamp(time, UTC).date().isoformat()


async def record_reboot(hass, down, up, *, crashed=False):
    """Write the rows that the recorder writes at a stop and a start."""

    def record():
        with session_scope(hass=hass) as session:
            run = session.query(RecorderRuns).order_by(RecorderRuns.run_id.desc()).first()
            run.end, run.closed_incorrect = dt_util.utc_from_timestamp(up if crashed else down), crashed
            session.add(RecorderRuns(start=dt_util.utc_from_timestamp(up)))

    await get_instance(hass).async_add_executor_job(record)


async def simulate_outage(flat, length, *, recorded=False, crashed=None):
    """Simulate an outage, and return its start.

    To simulate a crash, pass `hass_storage` as `crashed`: the snapshot of the orderly stop is then discarded.
    """
    hass, down, snapshot = flat.hass, flat.now, crashed and {**crashed[SNAPSHOT]}
    await hass.config_entries.async_unload(flat.entry.entry_id)
    if crashed:
        crashed[SNAPSHOT] = snapshot
    if recorded:
        await async_wait_recording_done(hass)
        await record_reboot(hass, down, down + length, crashed=bool(crashed))
    flat.freezer.tick(timedelta(seconds=length))
    for entity_id in flat.household.entities:
        hass.states.async_remove(entity_id)
    flat.begin(flat.now + 0.01)
    await hass.config_entries.async_setup(flat.entry.entry_id)
    await hass.async_block_till_done(wait_background_tasks=True)
    return down


async def check_that_all_ended(flat, down, caplog):
    await flat.play(flat.now + 600, quiet=True)
    started, ended = (event for event in flat.events if event["episode"].startswith("cooking"))
    assert (started["event_type"], ended["event_type"], flat.state(COOKING)) == ("started", "ended", "idle")
    assert seconds(ended["started"]) + ended["duration"] == pytest.approx(down, abs=2)
    flat.hass.config_entries.async_update_entry(flat.entry, options={"calendar_days": 365})
    entries = await calendar(flat, days=40)
    assert [seconds(entry["end"]) for entry in entries if entry["summary"] == "Cooking"] == [pytest.approx(down, abs=2)]
    assert not [
        entry for entry in entries if seconds(entry["start"]) < flat.now - 601 and seconds(entry["end"]) > down + 2
    ]
    assert warnings_in(caplog) == []


@pytest.mark.parametrize("length", [8 * HOUR, 30 * DAY])
@pytest.mark.parametrize("crashed", [False, True])
async def test_episodes_end_where_a_long_gap_begins(flat, hass_storage, caplog, length, crashed):
    await check_that_all_ended(flat, await simulate_outage(flat, length, crashed=crashed and hass_storage), caplog)


async def test_the_gap_is_shown_exported_and_not_scored(api, flat, tmp_path):
    down = await simulate_outage(flat, 2 * HOUR)
    await flat.play(flat.now + 60, quiet=True)
    gap = [pytest.approx(down, abs=1), pytest.approx(down + 2 * HOUR, abs=1)]
    assert (await api("day", date=date_of(down)))["gaps"][-1] == gap
    (tmp_path / "history.csv").write_bytes(await api("history.csv"))
    history = read_history(tmp_path / "history.csv", UTC)
    assert [[*period] for period in gaps_in(history.readings(history.entity_ids, flat.now), down - 9, flat.now)] == [
        gap
    ]
    labels = [label("reviewed", down - 600, flat.now), label("showering", down + 900, down + 1500)]
    await api("labels", {"add": labels, "remove": []})
    score = next(
        activity["score"] for activity in (await api("report"))["activities"] if activity["name"] == "Showering"
    )
    assert score["stretches"] == 0


async def test_a_short_restart_is_no_gap(api, flat, household):
    down = await simulate_outage(flat, 20)
    await flat.play(household.last_doorbell.end + 120)
    assert flat.changes("cooking") == ["started", "paused", "resumed"]
    assert not [gap for gap in (await api("day", date=date_of(down)))["gaps"] if gap[1] > down]


async def test_a_quiet_homes_journal_is_still_marked_as_complete(flat):
    await flat.play(flat.now + HOUR, quiet=True)
    assert min(flat.entry.runtime_data.journal.complete_until().values()) > flat.now - 360


async def test_the_time_that_a_clock_skips_is_a_gap(api, flat, set_clock):  # noqa: F811
    before = flat.now
    set_clock(HOUR)
    await flat.play(flat.now + 60, quiet=True)
    start, end = (await api("day", date=date_of(before)))["gaps"][-1]
    assert before <= start <= before + 61  # the jump lies somewhere between two writes of the journal
    assert before + HOUR - 61 <= end <= before + HOUR + 0.001  # the journal rounds up to milliseconds


async def test_the_skipped_times_gap_ends_when_the_clock_is_set_right_again(api, flat, set_clock):  # noqa: F811
    before = flat.now
    for jump in (HOUR, -HOUR):
        set_clock(jump)
        await flat.play(flat.now + 400, quiet=True)
    await flat.play(flat.now + 600, quiet=True)
    assert (await api("day", date=date_of(before)))["gaps"][-1][1] <= before + 461


async def test_a_start_action_continues_through_a_gap(hass, flat):
    await hass.services.async_call("meanwhile", "start", {"activity": "away", "duration": DAY}, True)
    await simulate_outage(flat, 8 * HOUR)
    await flat.play(flat.now + 60, quiet=True)
    assert flat.changes("away") == ["started"]


async def test_a_crash_loses_nothing_of_the_last_hour_without_a_recorder(flat, household, hass_storage):
    before = await calendar(flat)
    await simulate_outage(flat, 0, crashed=hass_storage)
    assert [(entry["summary"], entry["start"]) for entry in await calendar(flat)] == [
        (entry["summary"], entry["start"]) for entry in before
    ]


async def test_a_replay_gives_what_the_entities_showed(hass, flat, household):
    rng = random.Random(0)
    for second in range(400):  # a meter whose jitter reaches the watts at which the hob counts as on
        watts = rng.uniform(20, 60) if second > 100 else 0.6
        hass.states.async_set("sensor.hob_power", f"{watts:.1f}", {"unit_of_measurement": "W"})
        await flat.play(flat.now + 1.5, quiet=True)
    await flat.play(household.last_dinner + HOUR)
    data = flat.entry.runtime_data
    await data.journal_writer.async_flush()
    replayed = await data.replays.async_replay(data.resolved, (flat.now - DAY, flat.now))
    shown = [
        (event["episode"], seconds(event["started"]) + event["duration"])
        for event in flat.events
        if event["event_type"] in ("started", "resumed")
    ]
    active = [span for span in replayed.live if span.state is ActivityState.ACTIVE and span.activity != "toileting"]
    assert (len(shown) > 3, sorted(shown)) == (True, sorted((span.episode, span.start) for span in active))


async def test_a_warm_up_knows_what_an_automation_did(hass, flat, household):
    def level_of_the_light():
        data = flat.entry.runtime_data
        channel = [source.role for source in data.resolved.manifest.inputs].index("light")
        return data.coordinator._runner._recognizer.save().channel_states[channel][LEVEL]

    async def switch_on(context):
        for state in ("off", "on"):
            hass.states.async_set("light.kitchen", state, context=context)
            await flat.play(flat.now + 300, quiet=True)

    await flat.play(household.last_dinner + HOUR)
    hass.bus.async_fire("automation_triggered", context=(automation := Context()))
    await switch_on(automation)
    assert level_of_the_light() == 0
    await flat.add("activity", {"activity": "Piano"})
    await flat.play(flat.now + 300, quiet=True)
    assert level_of_the_light() == 0
    await switch_on(Context())
    assert level_of_the_light() == 1


class TestWithARecorder:
    @pytest.fixture
    async def flat(self, recorder_mock, flat):
        return flat

    @pytest.mark.parametrize("crashed", [False, True])
    async def test_episodes_end_where_a_long_gap_begins(self, flat, hass_storage, caplog, crashed):
        down = await simulate_outage(flat, 8 * HOUR, recorded=True, crashed=crashed and hass_storage)
        await check_that_all_ended(flat, down, caplog)

    async def test_time_that_the_recorder_has_is_no_gap(self, hass, api, flat):
        await hass.config_entries.async_unload(flat.entry.entry_id)
        await flat.play((down := flat.now) + HOUR)
        await hass.config_entries.async_setup(flat.entry.entry_id)
        await hass.async_block_till_done(wait_background_tasks=True)
        assert not [gap for gap in (await api("day", date=date_of(down)))["gaps"] if gap[1] > down]

    async def test_an_outage_before_set_up_is_a_gap(self, hass, api, flat):
        down = await simulate_outage(flat, HOUR, recorded=True)
        await flat.play(flat.now + 60, quiet=True)
        await hass.config_entries.async_remove(flat.entry.entry_id)
        await flat.set_up_starter()
        assert (await api("day", date=date_of(down)))["gaps"][-1] == pytest.approx([down, down + HOUR], abs=1)
