"""Set-up with the starter, and what can be changed later."""

import re
from datetime import timedelta

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.core import callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.meanwhile.config.discovery import EntityCatalog
from custom_components.meanwhile.config.ids import entity_id_of
from tests.big_home import furnish


def inputs(flat):
    return {entity_id_of(flat.hass, fields["entity_id"]): fields for fields in flat.entry.data["inputs"]}


async def pair(flat, name, device_class):
    entry = er.async_get(flat.hass).async_get_or_create("binary_sensor", "zha", name, suggested_object_id=name)
    flat.hass.states.async_set(entry.entity_id, "off", {"device_class": device_class})
    await wait_for_scan(flat)
    return entry


async def wait_for_scan(flat):
    await flat.play(flat.now + 130)
    await flat.hass.async_block_till_done(wait_background_tasks=True)


def new_sensors_issue(hass):
    return ir.async_get(hass).async_get_issue("meanwhile", "new_sensors")


async def test_of_1500_entities_the_60_that_matter_are_found(hass):
    entry = MockConfigEntry(domain="big_home")
    entry.add_to_hass(hass)
    relevant = furnish(hass, entry)
    catalog = await EntityCatalog.async_scan(hass)
    found = {entity_id_of(hass, reference): source for reference, source in catalog.suggested.items()}
    assert (len(hass.states.async_all()), len(relevant), sorted(found)) == (1500, 60, sorted(relevant))
    assert (found["sensor.hob_power"].role, found["sensor.hob_power"].area) == ("hob", "Kitchen")


async def test_the_defaults_give_live_activities_with_pauses(starter, household):
    await starter.play(household.last_doorbell.start - 40)
    assert starter.hass.states.get("sensor.meanwhile_concurrent_activities").attributes["activities"] == [
        "cooking",
        "watching_tv",
    ]
    assert starter.hass.states.get("sensor.meanwhile_cooking").attributes["area"] == "Kitchen"
    await starter.play(household.last_doorbell.end + 120)
    assert starter.changes("cooking") == ["started", "paused", "resumed"]


async def test_the_second_screen_previews_yesterday_and_names_what_cannot_be_sensed(recorder_mock, flat, household):
    flat.begin(flat.now + 1)
    await flat.play(household.last_dinner + 2400)
    await async_wait_recording_done(flat.hass)
    flat.freezer.tick(timedelta(hours=12))
    placeholders = (await flat.find())["description_placeholders"]
    assert re.search(r"\| Cooking \| `·+[▂▄▆█]+·+` \| [123]\d.min", placeholders["yesterday"])
    assert "Cooking" in placeholders["well"]
    assert "Phone call: Android's phone state sensor; iOS has none" in placeholders["not"]


async def test_without_a_recorder_there_is_no_preview_and_set_up_goes_on(flat):
    assert "no history" in (await flat.find())["description_placeholders"]["yesterday"]


async def test_a_home_that_senses_nothing_gets_an_error(flat):
    result = await flat.find(change={"inputs": ["event.doorbell"]})
    assert result["errors"] == {"base": "unusable_inputs"}
    assert "no activity can be sensed" in result["description_placeholders"]["cause"]


async def test_an_areas_name_stays_text(hass, flat):
    entry = await pair(flat, "motion", "motion")
    area = ar.async_get(hass).async_create("<img src=x> [a](b)")
    er.async_get(hass).async_update_entity(entry.entity_id, area_id=area.id)
    form = await flat.open_flow()
    assert r"**\<img src\=x\> \[a\]\(b\)**: motion" in form["description_placeholders"]["areas"]


async def test_an_input_is_added_and_given_a_role_and_its_activity_appears(hass, starter):
    hass.states.async_set("binary_sensor.thing", "off")
    await starter.configure("inputs", {"inputs": [*inputs(starter), "binary_sensor.thing"]})
    assert hass.states.get("sensor.meanwhile_phone_call") is None
    await starter.configure("roles", {"No area": {"thing (binary_sensor.thing)": "call"}})
    await starter.play(starter.now + 10)  # a sensor that is on from its first second may be stuck
    hass.states.async_set("binary_sensor.thing", "on")
    await starter.play(starter.now + 10)
    assert starter.state("sensor.meanwhile_phone_call") == "active"


async def test_meanwhiles_own_entities_cannot_be_inputs(starter):
    with pytest.raises(Exception, match="Schema validation failed"):
        await starter.configure("inputs", {"inputs": [*inputs(starter), "binary_sensor.meanwhile_cooking"]})


async def test_with_max_pause_0_an_activity_just_ends(starter, household):
    await starter.configure("pauses", {"Cooking": 0})
    await starter.play(household.last_doorbell.end + 120)
    assert starter.changes("cooking") == ["started", "ended", "started"]


async def test_a_newly_paired_sensor_is_offered_once(hass, starter):
    await async_setup_component(hass, "repairs", {})
    await wait_for_scan(starter)
    assert new_sensors_issue(hass) is None
    wardrobe, _ = await pair(starter, "wardrobe", "door"), await pair(starter, "attic_window", "window")
    await pair(starter, "wardrobe_battery", "battery")
    assert new_sensors_issue(hass).translation_placeholders == {"count": "2"}
    form = await repairs_flow_manager(hass).async_init("meanwhile", data={"issue_id": "new_sensors"})
    await repairs_flow_manager(hass).async_configure(form["flow_id"], {"inputs": [wardrobe.id]})
    await wait_for_scan(starter)
    assert (new_sensors_issue(hass), starter.state("sensor.meanwhile_dressing")) == (None, "idle")
    assert "binary_sensor.attic_window" not in inputs(starter)


async def test_a_plug_with_no_cue_is_offered_if_it_was_paired_after_set_up(hass, flat):
    def plug(name, device_class="power", unit="W"):
        entry = er.async_get(hass).async_get_or_create("sensor", "zha", name, suggested_object_id=name)
        hass.states.async_set(entry.entity_id, "1", {"device_class": device_class, "unit_of_measurement": unit})
        return entry

    plug("plug_1_power")
    await flat.set_up_starter()
    await async_setup_component(hass, "repairs", {})
    await wait_for_scan(flat)
    new, _ = plug("plug_2_power"), plug("plug_2_temperature", "temperature", "°C")
    await wait_for_scan(flat)
    assert new_sensors_issue(hass).translation_placeholders == {"count": "1"}
    form = await repairs_flow_manager(hass).async_init("meanwhile", data={"issue_id": "new_sensors"})
    await repairs_flow_manager(hass).async_configure(form["flow_id"], {})
    await hass.async_block_till_done(wait_background_tasks=True)
    assert [source.key for source in flat.entry.runtime_data.resolved.manifest.extra_inputs] == [new.id]


async def test_an_added_select_is_read_in_all_of_its_options(hass, starter):
    hass.states.async_set("input_select.mood", "Calm", {"options": ["Calm", "Party"]})
    await starter.configure("inputs", {"inputs": [*inputs(starter), "input_select.mood"]})
    assert [source.states for source in starter.entry.runtime_data.resolved.manifest.extra_inputs] == [
        ("calm", "party")
    ]


async def test_the_offer_clears_itself_when_the_sensor_is_gone(hass, starter):
    entry = await pair(starter, "wardrobe", "door")
    assert new_sensors_issue(hass)
    er.async_get(hass).async_remove(entry.entity_id)
    hass.states.async_remove(entry.entity_id)
    await wait_for_scan(starter)
    assert new_sensors_issue(hass) is None


async def test_an_input_that_is_moved_is_followed(hass, flat):
    entry = await pair(flat, "motion", "motion")
    await flat.set_up_starter()
    er.async_get(hass).async_update_entity(entry.entity_id, area_id=ar.async_get(hass).async_create("Büro").id)
    await wait_for_scan(flat)
    assert (inputs(flat)[entry.entity_id]["area"], flat.state("sensor.meanwhile_working")) == ("Büro", "idle")


@pytest.mark.parametrize("model", ["starter", "trained"])
async def test_a_sure_sign_works_at_once_and_times_out(hass, flat, model, trained):
    await (flat.set_up_starter() if model == "starter" else flat.set_up(trained.path))
    hass.states.async_set("sensor.line", "busy")
    sign = {"entity": "sensor.line", "activity": "Phone call"}, {"state": "busy", "longest": {"minutes": 10}}
    assert (await flat.add("sure_sign", *sign))["title"] == "Phone call: line is busy"
    await flat.play(flat.now + 2)
    assert flat.state("sensor.meanwhile_phone_call") == "active"
    await hass.config_entries.async_reload(flat.entry.entry_id)
    await flat.play(flat.now + 570)
    assert flat.state("sensor.meanwhile_phone_call") == "active"
    await flat.play(flat.now + 40)
    assert flat.changes("phone_call") == ["started", "ended"]
    hass.config_entries.async_remove_subentry(flat.entry, *flat.entry.subentries)
    await hass.async_block_till_done()
    assert hass.states.get("sensor.meanwhile_phone_call") is None


async def test_an_activity_is_added_by_name(hass, starter):
    await starter.add("activity", {"activity": "Playing piano"})
    await hass.services.async_call("meanwhile", "start", {"activity": "playing_piano"}, True)
    assert hass.states.get("sensor.meanwhile_playing_piano").name == "Meanwhile Playing piano"
    assert starter.state("sensor.meanwhile_playing_piano") == "active"


@pytest.mark.parametrize("name", ["Timeline", "?", "COOKING"])
async def test_a_name_that_would_collide_is_refused(starter, name):
    assert (await starter.add("activity", {"activity": name}))["errors"] == {"base": "unusable_name"}


@pytest.mark.parametrize(("by_automation", "state"), [(False, "active"), (True, "idle")])
async def test_what_an_automation_does_is_no_evidence(hass, flat, by_automation, state):
    @callback
    def switch_on(call):
        hass.states.async_set("switch.computer", "on", context=call.context)

    hass.services.async_register("test", "switch_on", switch_on)
    hass.states.async_set("switch.computer", "off")
    automation = {"triggers": {"trigger": "time_pattern", "seconds": "/20"}, "actions": {"action": "test.switch_on"}}
    await async_setup_component(hass, "automation", {"automation": [automation] if by_automation else []})
    await flat.set_up_starter(change={"inputs": ["switch.computer", "binary_sensor.front_door"]})
    if not by_automation:
        await hass.services.async_call("test", "switch_on", blocking=True)
    await flat.play(flat.now + 120, quiet=True)
    assert (flat.state("switch.computer"), flat.state("sensor.meanwhile_working")) == ("on", state)
    if by_automation:
        await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)


async def test_a_trained_model_replaces_the_starter_and_the_starter_comes_back(hass, starter, trained):
    await starter.confirm(await starter.upload(await starter.open_flow("reconfigure"), trained.path))
    assert "model" in starter.entry.data
    await starter.reconfigure(use_starter=True)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert ("model" in starter.entry.data, starter.state("sensor.meanwhile_cooking")) == (False, "idle")


async def test_confidence_is_shown_in_steps_of_5_once_it_is_enabled(hass, starter):
    er.async_get(hass).async_update_entity("sensor.meanwhile_watching_tv_confidence", disabled_by=None)
    hass.states.async_set("media_player.tv", "playing")
    await starter.play(starter.now + 120, quiet=True)
    assert int(starter.state("sensor.meanwhile_watching_tv_confidence")) in range(55, 101, 5)
