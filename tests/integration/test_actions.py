import json
from datetime import datetime

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized


async def call(hass, action, user=None, **data):
    await hass.services.async_call("meanwhile", action, data, True, Context(user_id=user and user.id))


def labels(folder):
    stored = json.loads((folder / "meanwhile/labels.json").read_text())
    assert stored["version"] == 1
    return [
        (
            one["activity"],
            (datetime.fromisoformat(one["end"]) - datetime.fromisoformat(one["start"])).seconds,
            one["happened"],
        )
        for one in stored["labels"]
    ]


async def test_start_shows_at_once_is_kept_and_runs_out(hass, cooking, tmp_path):
    await call(hass, "start", activity="sensor.meanwhile_showering", duration={"minutes": 5})
    assert (cooking.state("sensor.meanwhile_showering"), labels(tmp_path)) == ("active", [("showering", 300, True)])
    await hass.config_entries.async_reload(cooking.entry.entry_id)
    await cooking.play(cooking.now + 290)
    assert cooking.state("sensor.meanwhile_showering") == "active"
    await cooking.play(cooking.now + 60)
    assert cooking.changes("showering") == ["started", "ended"]


async def test_stop_outranks_the_model_and_cuts_a_label_short(hass, cooking, tmp_path):
    await call(hass, "start", activity="Watching TV")
    await cooking.play(cooking.now + 30)
    await call(hass, "stop", activity="watching_tv")
    await cooking.play(cooking.now + 120)
    assert cooking.state("sensor.meanwhile_watching_tv") == "idle"
    assert labels(tmp_path) == [("watching_tv", 30, True), ("watching_tv", 0, False)]


async def test_an_unknown_activity_is_named(hass, cooking):
    with pytest.raises(ServiceValidationError, match="no activity juggling"):
        await call(hass, "start", activity="juggling")


@pytest.mark.parametrize("stored", ['{"version": 2, "labels": []}', '{"version": 1, "lab'])
async def test_labels_that_cannot_be_read_are_not_overwritten(hass, cooking, tmp_path, stored):
    (tmp_path / "meanwhile/labels.json").write_text(stored)
    with pytest.raises(HomeAssistantError, match="left as it was"):
        await call(hass, "start", activity="away")
    assert ((tmp_path / "meanwhile/labels.json").read_text(), cooking.state("sensor.meanwhile_away")) == (
        stored,
        "idle",
    )


@pytest.mark.parametrize(("action", "data"), [("start", {"activity": "away"}), ("erase", {})])
async def test_a_read_only_user_is_refused(hass, cooking, hass_read_only_user, action, data):
    with pytest.raises(Unauthorized):
        await call(hass, action, hass_read_only_user, **data)


async def test_erase_leaves_nothing(hass, cooking, tmp_path, hass_storage):
    await call(hass, "start", activity="away")
    await call(hass, "erase")
    assert not (tmp_path / "meanwhile").exists()
    assert not [key for key in hass_storage if "meanwhile" in key]
    assert (cooking.entry.state, "model" in cooking.entry.data) == (ConfigEntryState.LOADED, False)
