"""Set-up with a trained model, reconfiguration, and the errors of the flows."""

import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import entity_registry as er
from homeassistant.util.file import WriteError

from custom_components.meanwhile.engine.core import limits


async def test_set_up_creates_the_entities(hass, flat, trained):
    assert (await flat.set_up(trained.path))["type"] == "create_entry"
    shown = {state.entity_id for state in hass.states.async_all() if ".meanwhile_" in state.entity_id}
    activities = "away", "cooking", "eating", "everyone_asleep", "showering", "sleeping", "watching_tv"
    assert shown == {
        *(f"{platform}.meanwhile_{name}" for platform in ("sensor", "binary_sensor", "event") for name in activities),
        "sensor.meanwhile_concurrent_activities",
        "sensor.meanwhile_interleaved_activities",
        "calendar.meanwhile_timeline",
    }
    for disabled in ("sensor.meanwhile_toileting", "sensor.meanwhile_cooking_confidence", "calendar.meanwhile_labels"):
        assert er.async_get(hass).async_get(disabled).disabled
    assert hass.states.get("sensor.meanwhile_watching_tv").name == "Meanwhile Watching TV"


@pytest.mark.parametrize(
    ("change", "error"),
    [({"binary_sensor.bed": "binary_sensor.sofa"}, "chosen_twice"), ({"sensor.hob_power": "switch.hob"}, "wrong_kind")],
)
async def test_a_wrong_choice_of_input_is_refused(hass, flat, change, error, trained):
    hass.states.async_set("switch.hob", "off")
    result = await flat.confirm(await flat.upload(await flat.open_flow(), trained.path), **change)
    assert result["errors"] == {"base": error}
    assert [result["description_placeholders"]["cause"]] == [*change.values()]


async def test_a_damaged_model_leaves_the_running_one(hass, cooking, tmp_path, trained):
    (tmp_path / "bad").write_bytes(trained.path.read_bytes()[:5000])
    result = await cooking.upload(await cooking.open_flow("reconfigure"), tmp_path / "bad")
    assert result["errors"] == {"base": "unusable_model"}
    assert "damaged" in result["description_placeholders"]["cause"]
    assert cooking.state("sensor.meanwhile_cooking") == "active"


async def test_a_model_is_replaced_in_the_middle_of_an_episode(recorder_mock, hass, cooking, model, tmp_path):
    def renamed(stored):
        return type(stored).from_dict(json.loads(json.dumps(stored.to_dict()).replace('"eating"', '"dining"')))

    new = replace(model, manifest=renamed(model.manifest), adapters=tuple(map(renamed, model.adapters)))
    (tmp_path / "new").write_bytes(new.content)
    before = hass.states.get("sensor.meanwhile_cooking"), len(cooking.events)
    result = await cooking.confirm(await cooking.upload(await cooking.open_flow("reconfigure"), tmp_path / "new"))
    assert result["reason"] == "reconfigure_successful"
    assert (hass.states.get("sensor.meanwhile_cooking"), len(cooking.events)) == before
    assert (cooking.state("sensor.meanwhile_eating"), cooking.state("sensor.meanwhile_dining")) == (
        "unavailable",
        "idle",
    )
    await cooking.play(cooking.household.last_doorbell.end + 120)
    assert cooking.changes("cooking") == ["started", "paused", "resumed"]


async def test_removal_keeps_the_model_for_next_time(hass, cooking, tmp_path):
    await hass.config_entries.async_remove(cooking.entry.entry_id)
    assert [path.name for path in (tmp_path / "meanwhile").iterdir()] == ["models"]
    form = await hass.config_entries.flow.async_configure((await cooking.open_flow())["flow_id"], {})
    await cooking.confirm(form)
    assert cooking.entry.state is ConfigEntryState.LOADED


@pytest.fixture
def own_file(own_model, tmp_path):
    (path := tmp_path / "own").write_bytes(own_model.content)
    return path


async def test_set_up_goes_on_after_each_mistake(hass, flat, own_file, tmp_path):
    (tmp_path / "bad").write_text("no model")
    form = await flat.upload(await flat.open_flow(), tmp_path / "bad")
    assert form["errors"] == {"base": "unusable_model"}
    form = await flat.upload(form, own_file)
    assert (await hass.config_entries.flow.async_configure(form["flow_id"], {}))["errors"] == {"base": "no_inputs"}
    with patch(
        "custom_components.meanwhile.storage.model_store.write_utf8_file_atomic", side_effect=WriteError("disk full")
    ):
        assert (await flat.confirm(form))["errors"] == {"base": "not_saved"}
    assert (await flat.confirm(form))["type"] == "create_entry"
    assert (await flat.open_flow())["reason"] == "single_instance_allowed"


async def test_a_recorder_that_fails_costs_only_the_preview(flat):
    with patch("custom_components.meanwhile.config_flow.async_preview", side_effect=OSError):
        assert "could not be read" in (await flat.find())["description_placeholders"]["yesterday"]


async def test_reconfiguring_the_starter_with_no_model_changes_nothing(starter):
    assert (await starter.reconfigure())["reason"] == "nothing_uploaded"


async def test_a_model_that_leaves_no_room_for_the_added_activities_is_refused(hass, starter, own_file, own_model):
    await starter.add("activity", {"activity": "Reading"})
    form = await starter.upload(await starter.open_flow("reconfigure"), own_file)
    with patch.object(limits, "ACTIVITIES", len(own_model.manifest.outputs) - 1):
        assert (await starter.confirm(form))["errors"] == {"base": "unusable_model"}


async def test_an_entry_that_cannot_run_is_fixed_with_a_model_or_with_inputs(hass, starter, own_file):
    def without_inputs():
        hass.config_entries.async_update_entry(starter.entry, data={"inputs": [], "declined": []})

    await starter.restart(without_inputs)
    assert "no activity can be sensed" in starter.entry.reason
    assert (await starter.configure("inputs", {"inputs": []}))["errors"] == {"base": "unusable_inputs"}
    await starter.configure("inputs", {"inputs": ["media_player.tv"]})
    assert starter.entry.state is ConfigEntryState.LOADED
    await starter.restart(without_inputs)
    await starter.confirm(await starter.upload(await starter.open_flow("reconfigure"), own_file))
    assert starter.entry.state is ConfigEntryState.LOADED
    await starter.configure("inputs", {"inputs": []})
    assert (await starter.reconfigure(use_starter=True))["reason"] == "unusable_inputs"


async def test_more_inputs_than_the_limit_are_refused(starter):
    with patch.object(limits, "INPUTS", 1):
        form = await starter.configure("inputs", {"inputs": ["media_player.tv", "binary_sensor.bed"]})
    assert "limit of 1" in form["description_placeholders"]["cause"]


async def test_the_blueprints_are_renewed_or_it_says_that_they_were_not(starter, tmp_path):
    (path := tmp_path / "blueprints/automation/meanwhile/warn_of_unattended_hob.yaml").write_text("old")
    assert (await starter.configure("blueprints"))["reason"] == "blueprints_installed"
    assert "blueprint:" in path.read_text()
    path.unlink()
    path.mkdir()
    assert (await starter.configure("blueprints"))["reason"] == "blueprints_not_saved"


async def test_a_sure_sign_is_checked_and_can_be_changed(hass, starter):
    flows, sign = hass.config_entries.subentries, {"entity": "media_player.tv", "activity": "Gaming"}
    assert (await starter.add("sure_sign", sign | {"activity": "Labels"}))["errors"] == {"base": "unusable_name"}
    assert (await starter.add("sure_sign", sign, {"state": "unknown"}))["errors"] == {"base": "no_state"}
    instant = {"state": "paused", "longest": {"seconds": 0}}
    assert (await starter.add("sure_sign", sign, instant))["errors"] == {"base": "too_short"}
    await starter.add("sure_sign", sign, {"state": "paused"})
    context = {"source": "reconfigure", "subentry_id": next(iter(starter.entry.subentries))}
    form = await flows.async_init((starter.entry.entry_id, "sure_sign"), context=context)
    for answer in (sign, {"state": "idle"}):
        await flows.async_configure(form["flow_id"], answer)
    assert [subentry.title for subentry in starter.entry.subentries.values()] == ["Gaming: TV is idle"]
