from dataclasses import replace

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import entity_registry as er


async def begin(hass, entry=None):
    context = {"source": "reconfigure", "entry_id": entry.entry_id} if entry else {"source": "user"}
    return await hass.config_entries.flow.async_init("meanwhile", context=context)


async def test_set_up_gives_the_designs_entities(hass, flat, trained):
    assert (await flat.set_up(trained.path))["type"] == "create_entry"
    shown = {state.entity_id for state in hass.states.async_all() if ".meanwhile_" in state.entity_id}
    activities = "away", "cooking", "eating", "showering", "sleeping", "watching_tv"
    assert shown == {
        *(f"{platform}.meanwhile_{name}" for platform in ("sensor", "binary_sensor", "event") for name in activities),
        "sensor.meanwhile_concurrent_activities",
        "sensor.meanwhile_interleaved_activities",
        "calendar.meanwhile_timeline",
        "calendar.meanwhile_labels",
    }
    for disabled in ("sensor.meanwhile_toileting", "sensor.meanwhile_cooking_confidence"):
        assert er.async_get(hass).async_get(disabled).disabled
    assert hass.states.get("sensor.meanwhile_watching_tv").name == "Meanwhile Watching TV"


@pytest.mark.parametrize(
    ("change", "error"),
    [({"binary_sensor.bed": "binary_sensor.sofa"}, "chosen_twice"), ({"sensor.hob_power": "switch.hob"}, "wrong_kind")],
)
async def test_a_wrong_choice_of_input_is_refused(hass, flat, change, error, trained):
    hass.states.async_set("switch.hob", "off")
    result = await flat.confirm(await flat.upload(await begin(hass), trained.path), **change)
    assert result["errors"] == {"base": error}


async def test_a_damaged_model_leaves_the_running_one(hass, cooking, tmp_path, trained):
    (tmp_path / "bad").write_bytes(trained.path.read_bytes()[:5000])
    result = await cooking.upload(await begin(hass, cooking.entry), tmp_path / "bad")
    assert result["errors"] == {"base": "unusable_model"}
    assert "damaged" in result["description_placeholders"]["cause"]
    assert cooking.state("sensor.meanwhile_cooking") == "active"


async def test_a_model_is_replaced_in_the_middle_of_an_episode(recorder_mock, hass, cooking, model, tmp_path):
    activities = [replace(one, id="dining") if one.id == "eating" else one for one in model.manifest.activities]
    (tmp_path / "new").write_bytes(
        replace(
            model,
            manifest=replace(model.manifest, activities=tuple(activities), outputs=tuple(one.id for one in activities)),
        ).content
    )
    before = hass.states.get("sensor.meanwhile_cooking"), len(cooking.events)
    result = await cooking.confirm(await cooking.upload(await begin(hass, cooking.entry), tmp_path / "new"))
    assert result["reason"] == "reconfigure_successful"
    assert (hass.states.get("sensor.meanwhile_cooking"), len(cooking.events)) == before
    assert (hass.states.get("sensor.meanwhile_eating"), cooking.state("sensor.meanwhile_dining")) == (None, "idle")
    await cooking.play(cooking.household.last_doorbell.end + 120)
    assert cooking.changes("cooking") == ["started", "paused", "resumed"]


async def test_removal_keeps_the_model_for_next_time(hass, cooking, tmp_path):
    await hass.config_entries.async_remove(cooking.entry.entry_id)
    assert [path.name for path in (tmp_path / "meanwhile").iterdir()] == ["models"]
    form = await hass.config_entries.flow.async_configure((await begin(hass))["flow_id"], {})
    await cooking.confirm(form)
    assert cooking.entry.state is ConfigEntryState.LOADED
