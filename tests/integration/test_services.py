from unittest.mock import patch

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized

from custom_components.meanwhile.storage.labels import LabelStore


async def call(hass, action, user=None, **data):
    await hass.services.async_call("meanwhile", action, data, True, Context(user_id=user and user.id))


def labels(hass):
    """Read from the file, not through the integration."""
    return [(label.activity, round(label.end - label.start), label.happened) for label in LabelStore(hass).between()]


async def test_start_shows_at_once_survives_a_reload_and_expires(hass, cooking):
    await call(hass, "start", activity="sensor.meanwhile_showering", duration={"minutes": 5})
    assert (cooking.state("sensor.meanwhile_showering"), labels(hass)) == ("active", [("showering", 300, True)])
    await hass.config_entries.async_reload(cooking.entry.entry_id)
    await cooking.play(cooking.now + 290)
    assert cooking.state("sensor.meanwhile_showering") == "active"
    await cooking.play(cooking.now + 60)
    assert cooking.changes("showering") == ["started", "ended"]


async def test_stop_overrides_the_model_and_cuts_a_label_short(hass, cooking):
    await call(hass, "start", activity="Watching TV")
    await cooking.play(cooking.now + 30)
    await call(hass, "stop", activity="watching_tv")
    await cooking.play(cooking.now + 120)
    assert cooking.state("sensor.meanwhile_watching_tv") == "idle"
    assert labels(hass) == [("watching_tv", 30, True), ("watching_tv", 120, False)]


async def test_an_unknown_activity_is_named(hass, starter):
    with pytest.raises(ServiceValidationError, match="no activity juggling"):
        await call(hass, "start", activity="juggling")


@pytest.mark.parametrize(("action", "data"), [("start", {"activity": "away"}), ("erase", {})])
async def test_a_read_only_user_is_refused(hass, starter, hass_read_only_user, action, data):
    with pytest.raises(Unauthorized):
        await call(hass, action, hass_read_only_user, **data)


async def test_erase_leaves_nothing_and_continues_with_the_starter(hass, cooking, tmp_path):
    await call(hass, "start", activity="away")
    await call(hass, "erase")
    await cooking.play(cooking.now + 60)
    assert (labels(hass), (tmp_path / "meanwhile/models").exists()) == ([], False)
    assert (cooking.entry.state, "model" in cooking.entry.data) == (ConfigEntryState.LOADED, False)
    assert cooking.state("sensor.meanwhile_away") == "idle"


async def test_an_erase_that_fails_says_so_and_recognition_continues(hass, starter):
    with patch("shutil.rmtree", side_effect=PermissionError), pytest.raises(HomeAssistantError, match="Not everything"):
        await call(hass, "erase")
    assert starter.entry.state is ConfigEntryState.LOADED


async def test_an_action_needs_the_integration_to_run(hass, starter):
    await hass.config_entries.async_unload(starter.entry.entry_id)
    with pytest.raises(ServiceValidationError, match="not running"):
        await call(hass, "start", activity="away")
