"""What is stored and shown by default, and what a change of set-up leaves in place."""

import json
from dataclasses import replace

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.meanwhile.diagnostics import async_get_config_entry_diagnostics
from custom_components.meanwhile.engine.decoding.decoder_state import DecoderState
from custom_components.meanwhile.engine.decoding.episodes import Episode, EpisodeEvent, EventType
from custom_components.meanwhile.engine.decoding.states import ActivityState
from custom_components.meanwhile.storage.timeline import Timeline
from tests.integration.asking import label
from tests.integration.runtime.test_recognition import calendar
from tests.stored.make import model_for

DAY = 86400


@pytest.mark.parametrize("recorder_config", [{"purge_keep_days": 3}])
async def test_the_calendar_shows_no_more_than_the_recorder_until_an_administrator_chooses(recorder_mock, api, starter):
    nights = [label("sleeping", starter.now - ago * DAY, starter.now - ago * DAY + 600) for ago in (2, 4, 30)]
    await api("labels", {"add": nights, "remove": []})
    shown = []
    for answer in (None, {"calendar_days": 365}, {}):
        await starter.configure("calendar", answer)
        shown.append(sum(one["summary"] == "Sleeping" for one in await calendar(starter, days=40)))
    assert shown == [1, 3, 1]


@pytest.mark.parametrize("chosen", [False, True])
async def test_nothing_of_toileting_is_stored_until_it_is_chosen(hass, starter, hass_storage, tmp_path, chosen):
    if chosen:
        await starter.enable("sensor.meanwhile_toileting")
    await hass.services.async_call("meanwhile", "start", {"activity": "toileting", "duration": 7200}, True)
    await starter.play(starter.now + 5400, quiet=True)
    await hass.config_entries.async_unload(starter.entry.entry_id)
    stored = (tmp_path / "meanwhile/timeline.db").read_bytes(), json.dumps(hass_storage["meanwhile.bookmark"]).encode()
    assert [b"toileting" in content for content in stored] == [chosen, chosen]


async def test_toileting_that_an_earlier_release_stored_is_deleted(flat, tmp_path):
    visit, meal = (Episode(f"{key}-1", key, ActivityState.IDLE, 1, 2) for key in ("toileting", "cooking"))
    events = [EpisodeEvent(2, EventType.ENDED, one) for one in (visit, replace(meal, interrupted_by=("toileting",)))]
    Timeline(path := tmp_path / "meanwhile/timeline.db").add(events, DecoderState(flat.now))
    await flat.set_up_starter()
    assert (Timeline(path).events(0, 9), b"toileting" in path.read_bytes()) == (
        [EpisodeEvent(2, EventType.ENDED, meal)],
        False,
    )


async def test_diagnostics_hold_no_name_that_was_typed(hass, starter):
    await starter.add("sure_sign", {"entity": "media_player.tv", "activity": "Dialysis"}, {"state": "secret"})
    diagnostics = await async_get_config_entry_diagnostics(hass, starter.entry)
    assert not any(word in json.dumps(diagnostics).lower() for word in ("dialysis", "secret"))
    assert diagnostics["sure_signs"][0] in diagnostics["activities"]


@pytest.fixture
def kitchen_model(household):
    return model_for(household.entities[key] for key in ("sensor.hob_power", "binary_sensor.kitchen_motion"))


async def test_adding_it_again_with_the_kept_model_keeps_the_other_inputs(hass, api, starter, kitchen_model):
    await api("model.meanwhile", kitchen_model.content)
    before = {one["entity_id"] for one in starter.entry.data["inputs"]}
    await hass.config_entries.async_remove(starter.entry.entry_id)
    await starter.confirm(await starter.find(use_kept=True))
    data = starter.entry.data
    assert ("model" in data, {one["entity_id"] for one in data["inputs"]}, data["declined"]) == (True, before, [])


async def test_the_entities_of_a_lost_activity_stay_until_an_administrator_deletes_them(
    hass, api, starter, kitchen_model
):
    async def swap(what, body):
        await api(what, body)
        await starter.play(starter.now + 1, quiet=True)
        return starter.state("sensor.meanwhile_showering"), [*starter.repairs]

    registry = er.async_get(hass)
    assert await swap("model.meanwhile", kitchen_model.content) == ("unavailable", ["lost_activities"])
    assert "Showering" in starter.repairs["lost_activities"].translation_placeholders["activities"]
    assert await swap("roll_back", {}) == ("idle", [])
    assert await swap("roll_back", {}) == ("unavailable", ["lost_activities"])
    await async_setup_component(hass, "repairs", {})
    flow = await repairs_flow_manager(hass).async_init("meanwhile", data={"issue_id": "lost_activities"})
    await repairs_flow_manager(hass).async_configure(flow["flow_id"], {})
    await hass.async_block_till_done()
    assert not [entity_id for entity_id in registry.entities if "showering" in entity_id]
    assert await swap("roll_back", {}) == ("idle", [])
