"""The repair for inputs that are gone, and removing the integration."""

from datetime import timedelta

import pytest
from homeassistant.components import persistent_notification
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.meanwhile.config.discovery import EntityCatalog
from custom_components.meanwhile.engine.core.activities import name_for
from custom_components.meanwhile.storage import model_store

TV, NEW_TV = "media_player.tv", "media_player.new_tv"


def delete(hass, entity_id):
    er.async_get(hass).async_remove(entity_id)
    hass.states.async_remove(entity_id)


async def open_repair(flat):
    await flat.play(flat.now + 70, quiet=True)
    await async_setup_component(flat.hass, "repairs", {})
    return await repairs_flow_manager(flat.hass).async_init("meanwhile", context={"issue_id": "gone_inputs"})


async def answer(flat, form, *successor, **others):
    chosen = dict(zip(["successor"], successor, strict=False)) | others
    result = await repairs_flow_manager(flat.hass).async_configure(form["flow_id"], chosen)
    await flat.hass.async_block_till_done(wait_background_tasks=True)
    return result


async def set_up(flat, model, tmp_path):
    if model is None:
        return await flat.set_up_starter()
    (tmp_path / "own").write_bytes(model.content)
    return await flat.set_up(tmp_path / "own")


@pytest.mark.parametrize("own", [False, True], ids=["starter", "own model"])
async def test_a_deleted_input_is_replaced_and_the_rest_goes_on(hass, flat, own, own_model, tmp_path):
    flat.register(TV)
    hass.states.async_set(TV, "idle", {"device_class": "tv"})
    await set_up(flat, own_model if own else None, tmp_path)
    start = flat.now
    await flat.play(start + 5, quiet=True)
    delete(hass, TV)
    hass.states.async_set(NEW_TV, "off", {"device_class": "tv"})
    new = flat.register(NEW_TV)
    form = await open_repair(flat)
    assert flat.state("sensor.meanwhile_cooking") == "idle"
    assert [field.description["suggested_value"] for field in form["data_schema"].schema] == [NEW_TV]
    await answer(flat, form, NEW_TV)
    for seated in ("binary_sensor.living_room_motion", "binary_sensor.sofa"):
        hass.states.async_set(seated, "on")
    await flat.play(flat.now + 30, quiet=True)
    assert flat.state("sensor.meanwhile_watching_tv") == "idle"
    hass.states.async_set(NEW_TV, "playing", {"device_class": "tv"})
    await flat.play(flat.now + 120, quiet=True)
    assert (flat.repairs, flat.state("sensor.meanwhile_watching_tv")) == ({}, "active")
    states = [one.state for one in flat.entry.runtime_data.journal.read([new.id], start - 1, flat.now)]
    assert (states[0], states[-1]) == ("idle", "playing")


async def test_a_trained_model_refuses_a_replacement_that_it_cannot_read(hass, flat, own_model, tmp_path):
    flat.register(TV)
    await set_up(flat, own_model, tmp_path)
    delete(hass, TV)
    hass.states.async_set("sensor.plug", "12", {"unit_of_measurement": "W"})
    form = await open_repair(flat)
    for entity_id, error in ("sensor.plug", "wrong_kind"), ("binary_sensor.bed", "chosen_twice"), ("a.b", "no_state"):
        assert (await answer(flat, form, entity_id))["errors"] == {"base": error}
    await answer(flat, form)
    assert (flat.repairs, TV in flat.entry.data["references"]) == ({}, False)


async def test_each_input_that_is_gone_is_named_and_nothing_changes_before_the_last_answer(hass, flat):
    gone = [TV, "binary_sensor.bed", "binary_sensor.sofa", "binary_sensor.fridge_door"]
    for entity_id in gone:
        flat.register(entity_id)
    await flat.set_up_starter()
    before = flat.entry.data
    for entity_id in gone:
        delete(hass, entity_id)
    hass.states.async_set("binary_sensor.mat", "off")
    first = await open_repair(flat)
    assert first["description_placeholders"] == {
        "name": r"Bed \(Bedroom\)",
        "later": "\n\n" r"Also gone: Fridge door \(Kitchen\), Sofa \(Living room\), TV \(Living room\).",
    }
    assert (await answer(flat, first, "a.b"))["errors"] == {"base": "no_state"}
    second = await answer(flat, first, "binary_sensor.mat")
    assert (second["description_placeholders"]["name"], flat.entry.data) == (r"Fridge door \(Kitchen\)", before)
    await answer(flat, second, rest=True)
    roles = {one["entity_id"]: one["role"] for one in flat.entry.data["inputs"]}
    assert (roles["binary_sensor.mat"], len(roles), flat.repairs) == ("bed", len(before["inputs"]) - 3, {})


async def test_an_input_that_is_gone_is_named_with_its_sure_sign(hass, flat):
    flat.register(TV)
    await flat.set_up_starter()
    await flat.add("sure_sign", {"entity": TV, "activity": "*Gaming*"}, {"state": "paused"})
    delete(hass, TV)
    name = (await open_repair(flat))["description_placeholders"]["name"]
    assert name == r"TV \(Living room\)\, a sure sign of \*Gaming\*"


async def test_the_repair_leaves_alone_an_input_that_may_only_be_slow_to_start(hass, flat):
    flat.register(TV)
    await flat.set_up_starter()
    delete(hass, TV)
    hass.states.async_remove("binary_sensor.bed")
    await answer(flat, await open_repair(flat))
    assert (flat.repairs, "binary_sensor.bed" in [one["entity_id"] for one in flat.entry.data["inputs"]]) == ({}, True)


async def test_a_sure_sign_works_on_an_entity_that_a_trained_model_does_without(hass, flat, own_model, tmp_path):
    await set_up(flat, own_model, tmp_path)
    await flat.add("sure_sign", {"entity": TV, "activity": "Gaming"}, {"state": "paused"})
    references = {key: reference for key, reference in flat.entry.data["references"].items() if key != TV}
    hass.config_entries.async_update_entry(flat.entry, data={**flat.entry.data, "references": references})
    await hass.async_block_till_done(wait_background_tasks=True)
    hass.states.async_set(TV, "paused")
    await flat.play(flat.now + 3, quiet=True)
    assert flat.state("sensor.meanwhile_gaming") == "active"


async def test_a_plugs_relay_is_not_suggested_in_place_of_its_meter(hass, flat):
    flat.register("sensor.hob_power")
    await flat.set_up_starter()
    delete(hass, "sensor.hob_power")
    hass.states.async_set("switch.hob", "on")
    (field,) = (await open_repair(flat))["data_schema"].schema
    assert ("new_sensors" in flat.repairs, field.description["suggested_value"]) == (True, None)


async def test_the_last_input_cannot_be_dropped(hass, flat):
    flat.register(TV)
    await flat.set_up_starter(change={"inputs": [TV]})
    delete(hass, TV)
    assert (await answer(flat, await open_repair(flat)))["errors"] == {"base": "unusable_inputs"}


@pytest.mark.parametrize(("chosen", "titles"), [(["sensor.mobile"], ["Gaming: mobile is busy"]), ([], ["Gaming"])])
async def test_a_sure_sign_follows_a_replacement_and_its_activity_outlives_it(hass, starter, chosen, titles):
    hass.states.async_set("sensor.line", "free")
    hass.states.async_set("sensor.mobile", "busy")
    starter.register("sensor.line")
    await starter.add("sure_sign", {"entity": "sensor.line", "activity": "Gaming"}, {"state": "busy"})
    delete(hass, "sensor.line")
    await answer(starter, await open_repair(starter), *chosen)
    await starter.play(starter.now + 5, quiet=True)
    assert [one.title for one in starter.entry.subentries.values()] == titles
    assert starter.state("sensor.meanwhile_gaming") == ("active" if chosen else "idle")


async def test_the_repair_clears_itself_when_the_input_is_paired_again(hass, flat):
    flat.register(TV)
    await flat.set_up_starter()
    delete(hass, TV)
    await open_repair(flat)
    hass.states.async_set(TV, "off", {"device_class": "tv"})
    flat.register(TV)
    await flat.play(flat.now + 70, quiet=True)
    assert flat.repairs == {}


async def test_an_input_that_is_paired_again_after_a_restart_is_used(hass, flat):
    flat.register(TV)
    await flat.set_up_starter()
    await flat.restart(lambda: delete(hass, TV))
    hass.states.async_set(TV, "off", {"device_class": "tv"})
    flat.register(TV)
    await flat.play(flat.now + 5, quiet=True)
    hass.states.async_set(TV, "playing", {"device_class": "tv"})
    await flat.play(flat.now + 120, quiet=True)
    assert flat.state("sensor.meanwhile_watching_tv") == "active"


async def test_an_unavailable_input_raises_nothing_and_an_unregistered_one_is_reported_after_an_hour(hass, starter):
    hass.states.async_set("binary_sensor.bed", "unavailable")
    hass.states.async_remove(TV)
    await starter.play(starter.now + 130, quiet=True)
    assert starter.repairs == {}
    starter.freezer.tick(timedelta(hours=1))
    await starter.play(starter.now + 1, quiet=True)
    assert {key: one.translation_placeholders for key, one in starter.repairs.items()} == {
        "gone_inputs": {"count": "1"}
    }


async def test_irrelevant_changes_cause_no_scan(hass, flat, monkeypatch):
    flat.register(TV)
    await flat.set_up_starter()
    await flat.play(flat.now + 130, quiet=True)
    scans = []
    monkeypatch.setattr(EntityCatalog, "async_scan", scans.append)
    er.async_get(hass).async_update_entity(TV, icon="mdi:television")
    hass.config_entries.async_update_entry(flat.entry, options={"max_pauses": {"cooking": 60}})
    await flat.play(flat.now + 130, quiet=True)
    assert scans == []


async def test_removal_says_where_it_keeps_what_was_taught_and_adding_it_again_finds_it(
    hass, starter, api, own_model, tmp_path
):
    folder = tmp_path / "meanwhile"
    await api("model.meanwhile", own_model.content)
    model_store.save(hass, model_store.read_starter(), [])  # a newer model, which is not in use
    await starter.add("activity", {"activity": "Playing piano"})
    await starter.add("sure_sign", {"entity": TV, "activity": "Gaming"}, {"state": "paused"})
    hass.config_entries.async_update_entry(starter.entry, options={"max_pauses": {"cooking": 60}})
    await starter.restart(lambda: (folder / "journal.db").write_text("damaged" * 100))
    assert [*starter.repairs] == ["damaged_files"]
    await hass.config_entries.async_remove(starter.entry.entry_id)
    (notice,) = hass.data[persistent_notification.DOMAIN].values()
    assert (f"`{folder}`" in notice["message"], starter.repairs) == (True, {})
    assert sorted(path.name for path in folder.iterdir()) == ["models", "wishes.json"]

    flow = await starter.open_flow()
    await starter.confirm(await hass.config_entries.flow.async_configure(flow["flow_id"], {}))
    data = starter.entry.runtime_data
    assert (data.resolved.model_file, data.activities["cooking"].max_pause) == (
        model_store.file_name_for(own_model.content),
        60,
    )
    assert [name_for(sign.activity) for sign in data.resolved.signs] == ["Gaming"]
    assert starter.state("sensor.meanwhile_playing_piano") == "idle"

    for subentry in [*starter.entry.subentries]:
        hass.config_entries.async_remove_subentry(starter.entry, subentry)
    hass.config_entries.async_update_entry(starter.entry, options={})
    await hass.services.async_call("meanwhile", "erase", {}, True)
    await hass.config_entries.async_remove(starter.entry.entry_id)
    assert [*folder.glob("*")] == []
