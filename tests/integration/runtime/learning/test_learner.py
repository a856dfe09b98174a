"""When the device learns, what runs meanwhile, and what becomes of the files."""

import asyncio
import json
import threading
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.helpers.dispatcher import async_dispatcher_send
from pytest_homeassistant_custom_component.common import async_capture_events, async_fire_time_changed_exact

from custom_components.meanwhile.diagnostics import async_get_config_entry_diagnostics
from custom_components.meanwhile.engine.learning.replayed_days import ReplayedDay
from custom_components.meanwhile.engine.model.model_file import parse_model
from custom_components.meanwhile.runtime.learning import job
from custom_components.meanwhile.storage.journal import SIGNAL_JOURNAL, day_of
from custom_components.meanwhile.storage.learned import read_learned
from tests.integration.asking import label
from tests.learning_scenes import DAY, FRIDGE, LAST_DAY, SCENES, TREADMILL, WEEK, Said

TEA = SCENES["tea"].labels[-1]
NAP = SCENES["missed"].labels[-1]
RUN = SCENES["no_cue"]
LEARNED, CACHE = "meanwhile/learned.json.gz", ".cache/meanwhile"


@pytest.fixture(autouse=True)
def quick_fits():
    """These tests are about when a fit runs. The same arguments give the same result, so each is computed once."""
    real = job.learn

    def learn(base, labels, days, load, **options):
        loaded = [day and day.logits.shape for day in map(load, days)]
        key = repr((base.manifest, [(*label.period, label.activity, label.happened) for label in labels], loaded[:-1]))
        if key not in FITTED:
            FITTED[key] = real(base, labels, days, load, **options)
        return FITTED[key]

    with patch.object(job, "learn", learn):
        yield


FITTED = {}


@pytest.fixture
def start():
    """There are two days and a half of history, and lunch is on the hob."""
    return {"time": WEEK.occasions["lunch"][-1][0] + 300, "first_day": 4}


@pytest.fixture
async def home(home, start):
    await home.start_at(**start)
    return home


@contextmanager
def held_fits(hass):
    """Each fit sets `began`, and passes checkpoints until `go_on` is set."""
    began, go_on, real = asyncio.Event(), threading.Event(), job.learn

    def learn(*arguments, checkpoint):
        hass.loop.call_soon_threadsafe(began.set)
        while not go_on.wait(0.01):
            checkpoint()
        return real(*arguments, checkpoint=checkpoint)

    with patch.object(job, "learn", learn):
        try:
            yield began, go_on
        finally:
            go_on.set()


async def tick(home, seconds):
    """Let time pass without waiting for background tasks, of which the fit is one."""
    home.freezer.tick(seconds)
    async_fire_time_changed_exact(home.hass)
    await home.hass.async_block_till_done()


async def start_a_fit(home, began, said):
    began.clear()
    await home.ask("labels", {"add": [label(*said)], "remove": []})
    await tick(home, 2)
    await began.wait()


async def test_a_swap_changes_no_entity_and_needs_no_warm_up(hass, home):
    episode, changes = home.hass.states.get("sensor.meanwhile_cooking"), async_capture_events(hass, EVENT_STATE_CHANGED)
    with patch("custom_components.meanwhile.runtime.coordinator.Runner") as new_runner:
        await home.say([NAP])
        await home.play(home.now + 120)
    assert (episode.state, await home.learned(), new_runner.called) == ("active", ["Sleeping"], False)
    assert [event for event in changes if ".meanwhile_" in event.data["entity_id"]] == []


async def test_live_events_go_on_during_a_fit_and_a_newer_label_restarts_it(hass, home, work):
    with held_fits(hass) as (began, go_on):
        await start_a_fit(home, began, TEA)
        hass.states.async_set("media_player.tv", "playing")
        for _ in range(6):
            await tick(home, 10)
        assert (home.changes("watching_tv"), (await home.ask("learning"))["busy"]) == (["started"], True)
        await start_a_fit(home, began, NAP)
        go_on.set()
        await hass.async_block_till_done(wait_background_tasks=True)
    assert (sorted(await home.learned()), work.fits.call_count) == (["Cooking", "Sleeping"], 1)
    assert not (await home.ask("learning"))["busy"]


async def test_unloading_stops_a_fit_and_the_next_start_makes_up_for_it(hass, home, tmp_path):
    with held_fits(hass) as (began, _):
        await start_a_fit(home, began, TEA)
        assert await hass.config_entries.async_unload(home.entry.entry_id)
        for thread in threading.enumerate():
            if thread.name.startswith("meanwhile_learning"):
                await hass.async_add_executor_job(thread.join)
    assert not (tmp_path / LEARNED).exists()
    await home.restart()
    assert await home.learned() == ["Cooking"]


@pytest.mark.parametrize("start", [{"time": RUN.mended.start - 60, "first_day": 2}])
async def test_a_taught_activity_goes_on_through_a_restart_and_a_change_of_inputs(hass, home, work):
    await home.add_the_plug()
    await home.ask("add_activity", name=RUN.added)
    await home.say(RUN.labels)
    await home.play(RUN.mended.start + 300)
    fits = work.fits.call_count
    with patch.object(job, "learn", side_effect=AssertionError):
        await home.restart()
        await home.play(home.now + 60)
    inputs = [fields["entity_id"] for fields in home.entry.data["inputs"] if fields["entity_id"] != FRIDGE.entity_id]
    with held_fits(hass) as (began, go_on):
        changing = hass.async_create_background_task(home.configure("inputs", {"inputs": inputs}), "change")
        await began.wait()
        status = await home.ask("learning")
        assert (status["switching"], FRIDGE.entity_id in home.entry.runtime_data.resolved.entry_inputs) == (True, True)
        go_on.set()
    await changing
    await home.play(home.now + 60)
    assert ([*home.entry.runtime_data.resolved.entry_inputs], work.fits.call_count) == (inputs, fits + 1)
    assert (home.changes("running"), home.repairs.keys() - {"new_sensors"}) == (["started"], set())


@pytest.mark.parametrize(
    "damage", [lambda content: content[:-9], lambda content: content[:999] + b"?" + content[1000:]]
)
async def test_damaged_files_are_made_anew(home, work, tmp_path, damage):
    await home.say([TEA])
    adapters, (day, _) = home.adapters, sorted((tmp_path / CACHE).iterdir())

    def damage_both():
        for path in (tmp_path / LEARNED, day):
            path.write_bytes(damage(path.read_bytes()))

    work.days.reset_mock()
    await home.restart(damage_both)
    assert (home.adapters, work.days.call_count, home.repairs) == (adapters, 2, {})  # that day, and today
    assert read_learned(home.hass)


async def test_only_what_changed_is_done_again(hass, home, work):
    async def cost_of(change):
        work.fits.reset_mock(), work.days.reset_mock()
        await change
        await home.let_it_learn()
        return work.fits.call_count, work.days.call_count

    async def prune():
        home.entry.runtime_data.journal.delete_day(day_of(LAST_DAY) - 2)
        async_dispatcher_send(hass, SIGNAL_JOURNAL)

    sign = {"entity": "media_player.tv", "activity": "Gaming"}, {"state": "buffering"}
    assert await cost_of(home.say([TEA])) == (1, 3)
    assert await cost_of(home.say([NAP])) == (1, 1)
    assert await cost_of(home.restart()) == (0, 0)
    assert await cost_of(home.say([Said("cooking", LAST_DAY - 30 * DAY, LAST_DAY - 29 * DAY, False)])) == (0, 0)
    assert await cost_of(home.add("sure_sign", *sign)) == (1, 1)
    assert await cost_of(prune()) == (1, 2)
    assert await cost_of(hass.config.async_update(time_zone="Europe/Lisbon")) == (1, 2)


async def test_the_label_of_an_action_is_learned_again_once_it_is_past(hass, home, work):
    await hass.services.async_call("meanwhile", "stop", {"activity": "cooking"}, True)
    await home.let_it_learn()
    await home.play(home.now + 300)
    ends = [call.args[3](day_of(LAST_DAY)).recorded.ends[-1] - call.args[1][0].end for call in work.fits.call_args_list]
    assert [end >= 0 for end in ends] == [False, True]


async def test_a_busy_sure_sign_teaches_at_once_but_only_six_times_an_hour(hass, home):
    await home.add("sure_sign", {"entity": "input_boolean.piano", "activity": "Piano"}, {"state": "on"})
    with patch.object(job, "learn", return_value=None) as learn:
        counts = []
        for state in ["off", "on"] * 8 + ["off"]:
            hass.states.async_set("input_boolean.piano", state)
            await home.play(home.now + 80, quiet=True)  # a label is made when the journal is written
            counts.append(learn.call_count)
        await home.play(home.now + 3600, quiet=True)
    assert (counts[::2], learn.call_count, len(learn.call_args.args[1])) == ([0, 1, 2, 3, 4, 5, 6, 6, 6], 7, 8)


async def test_a_failure_is_shown_and_leaves_what_was_learned_running(home, caplog):
    await home.say([TEA])
    with patch.object(job, "learn", side_effect=MemoryError):
        await home.say([NAP])
    assert ((await home.ask("learning"))["failure"], [*home.repairs]) == ("MemoryError", ["cannot_learn"])
    assert (await home.learned(), home.state("sensor.meanwhile_cooking")) == (["Cooking"], "active")
    assert caplog.text.count("Learning failed") == 1
    await home.play(home.now + 3601, quiet=True)
    assert ((await home.ask("learning"))["failure"], home.repairs, len(await home.learned())) == (None, {}, 2)


async def test_a_failure_does_not_hold_up_a_change_of_model(home):
    other = await home.ask("model.meanwhile")
    await home.say([TEA])
    with patch.object(job, "learn", side_effect=MemoryError):
        await home.ask("model.meanwhile", other)
    assert ((await home.ask("report"))["model"], await home.learned()) == ("trained", [])


async def test_switched_off_it_runs_the_base_model_and_keeps_nothing_but_the_labels(home, work, tmp_path):
    await home.say([TEA])
    await home.ask("switch_learning", enabled=False)
    await home.say([NAP])
    await home.restart()
    assert ((await home.ask("learning"))["enabled"], home.adapters, work.fits.call_count) == (False, "[]", 1)
    assert [*(tmp_path / CACHE).iterdir(), *tmp_path.glob(LEARNED)] == []
    await home.ask("switch_learning", enabled=True)
    await home.let_it_learn()
    assert sorted(await home.learned()) == ["Cooking", "Sleeping"]


async def test_after_a_reset_only_later_labels_teach_until_it_is_undone(home):
    await home.say([TEA])
    await home.ask("reset_learning")
    await home.let_it_learn()
    assert (home.adapters, (await home.ask("learning"))["set_aside"]) == ("[]", 1)
    await home.restart()
    await home.ask("labels", {"add": [], "remove": [label(*TEA)["id"]]})
    await home.say([TEA, NAP])  # the first as Undo would put it back
    assert (await home.learned(), len(await home.entry.runtime_data.labels.async_between())) == (["Sleeping"], 2)
    await home.ask("reset_learning", undo=True)
    await home.let_it_learn()
    assert (sorted(await home.learned()), (await home.ask("learning"))["set_aside"]) == (["Cooking", "Sleeping"], 0)


async def test_a_day_that_is_reviewed_after_a_reset_teaches_with_its_labels_and_is_not_scored(home, work):
    yesterday = Said("reviewed", LAST_DAY - DAY, LAST_DAY, True)
    await home.say([NAP, SCENES["new_activity"].labels[-2]._replace(activity="cooking")])
    await home.ask("reset_learning")
    await home.say([yesterday])
    assert [one.activity for one in work.fits.call_args.args[1]] == ["reviewed", "sleeping"]
    assert (await home.ask("report"))["scored_days"] == 0
    await home.ask("switch_learning", enabled=False)
    assert (await home.ask("report"))["scored_days"] == 1


async def test_nothing_is_learned_or_stored_of_a_hidden_activity(hass, home, tmp_path):
    def stored():
        settings = home.entry.runtime_data.resolved.manifest.features
        day = ReplayedDay.from_bytes(next((tmp_path / CACHE).iterdir()).read_bytes(), settings)
        return "toileting" in json.dumps(read_learned(hass).to_dict()), day.logits.shape[2]

    await home.say([TEA, NAP._replace(activity="toileting")])
    activities = len(home.entry.runtime_data.activities)
    assert stored() == (False, activities - 1)
    await home.enable("sensor.meanwhile_toileting")
    assert stored() == (True, activities)


@pytest.mark.parametrize("how", ["erase", "remove"])
async def test_erasing_and_removing_delete_what_was_learned(hass, home, tmp_path, how):
    await home.say([TEA])
    files = [tmp_path / LEARNED, *(tmp_path / CACHE).iterdir()]
    assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
    if how == "erase":
        await hass.services.async_call("meanwhile", "erase", {}, True)
    else:
        await hass.config_entries.async_remove(home.entry.entry_id)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert [path for path in (*files, tmp_path / CACHE) if path.exists()] == []


async def test_a_trained_model_learns_from_an_input_that_it_lacks_and_is_downloaded_with_that(hass, home):
    await home.ask("model.meanwhile", await home.ask("model.meanwhile"))
    await home.add_the_plug()
    await home.add("sure_sign", {"entity": TREADMILL.entity_id, "activity": "Running"}, {"state": "9000"})
    await home.say(RUN.labels)
    downloaded = parse_model(content := await home.ask("model.meanwhile"))
    extra = [source.key for source in downloaded.manifest.extra_inputs]
    assert (downloaded.knows("running"), extra) == (True, [TREADMILL.entity_id])
    why = await home.ask("why", **dict(zip(("activity", "start", "end"), RUN.labels[-1], strict=False)))
    assert (why["known"], why["inputs"][0]["name"]) == (True, TREADMILL.name)
    diagnostics = await async_get_config_entry_diagnostics(hass, home.entry)
    assert (len(diagnostics["learning"]["activities"]), '"running":' in json.dumps(diagnostics)) == (1, False)

    before = await home.stretches("running", LAST_DAY - DAY, LAST_DAY)
    await home.ask("switch_learning", enabled=False)
    assert await home.ask("model.meanwhile", content) == {"missing": []}
    assert home.entry.runtime_data.resolved.reading_references.count(TREADMILL.entity_id) == 1
    assert await home.stretches("running", LAST_DAY - DAY, LAST_DAY) == before != []


async def test_the_panel_is_told_when_learning_begins_and_when_the_guesses_have_changed(home):
    async with home.ask.connect() as connection:

        async def topics_within(seconds):
            await home.play(home.now + seconds)
            return {topic for event in await connection.new_events() for topic in event["changed"]} - {"timeline"}

        await connection.send("meanwhile/subscribe")
        await home.ask("labels", {"add": [label(*NAP)], "remove": []})
        assert await topics_within(0.5) == {"labels", "learning"}
        await home.let_it_learn()
        assert await topics_within(0.5) == {"model", "learning"}
