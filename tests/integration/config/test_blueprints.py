"""Each blueprint, installed as set-up installs it, and run."""

import asyncio
from datetime import timedelta

import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_fire_time_changed, async_mock_service

from custom_components.meanwhile.config.blueprints import async_install_blueprints

COOKING, CALL = "sensor.meanwhile_cooking", "sensor.meanwhile_phone_call"


class Automation:
    def __init__(self, hass, freezer):
        self.hass, self.freezer = hass, freezer

    async def use(self, name, **inputs):
        await async_install_blueprints(self.hass, replace=False)
        config = {"use_blueprint": {"path": f"meanwhile/{name}.yaml", "input": inputs}}
        assert await async_setup_component(self.hass, "automation", {"automation": config})
        assert [state.state for state in self.hass.states.async_all("automation")] == ["on"]

    async def set(self, entity_id, state, then_seconds=1, **attributes):
        self.hass.states.async_set(entity_id, state, attributes)
        for _ in range(then_seconds):
            # async_block_till_done would wait for the automation, which waits for the test's next state.
            # These automations run only on the event loop, so a number of turns is the same on any machine.
            for _ in range(20):
                await asyncio.sleep(0)
            self.freezer.tick(timedelta(seconds=1))
            async_fire_time_changed(self.hass)


@pytest.fixture
async def automation(hass, freezer):
    for entity_id in (COOKING, CALL):
        hass.states.async_set(entity_id, "idle")
    yield Automation(hass, freezer)
    if hass.services.has_service("automation", "turn_off"):
        await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)


async def test_only_what_was_playing_is_paused_for_a_call_and_resumed(hass, automation):
    paused, resumed = (async_mock_service(hass, "media_player", name) for name in ("media_pause", "media_play"))
    states = {"media_player.tv": "playing", "media_player.radio": "playing", "media_player.spare": "paused"}
    await automation.use("pause_media_during_call", players=[*states])
    for entity_id, state in (*states.items(), (CALL, "active")):
        await automation.set(entity_id, state)
    assert ([call.data["entity_id"] for call in paused], resumed) == ([["media_player.tv", "media_player.radio"]], [])
    for entity_id, state in ("media_player.tv", "paused"), ("media_player.radio", "off"), (CALL, "idle"):
        await automation.set(entity_id, state)
    assert [call.data["entity_id"] for call in resumed] == [["media_player.tv"]]


@pytest.mark.parametrize(
    ("after", "burst", "unit", "warnings"),
    [("paused", "1800", "W", 1), ("idle", "1.8", "kW", 1), ("paused", "3", "W", 0), ("active", "1800", "W", 0)],
)
async def test_the_hob_warning(hass, automation, after, burst, unit, warnings):
    warned = async_mock_service(hass, "persistent_notification", "create")
    await automation.use("warn_of_unattended_hob", hob="sensor.hob", patience={"seconds": 20})
    for entity_id, state in ("sensor.hob", "0"), (COOKING, "active"), (COOKING, "paused"):
        await automation.set(entity_id, state)
    await automation.set(COOKING, after, then_seconds=30)
    assert not warned
    await automation.set("sensor.hob", burst, unit_of_measurement=unit)
    assert len(warned) == warnings


async def test_the_lights_stay_on_until_the_episode_is_over(hass, automation):
    on, off = (async_mock_service(hass, "light", name) for name in ("turn_on", "turn_off"))
    activity, lights = "binary_sensor.meanwhile_cooking", {"entity_id": "light.kitchen"}
    await automation.use("keep_lights_on_through_pause", activity=activity, lights=lights, afterwards={"seconds": 5})
    await automation.set(activity, "off")
    await automation.set(activity, "on", then_seconds=10)
    await automation.set(activity, "off", then_seconds=3)
    assert ([call.data["entity_id"] for call in on], off) == ([["light.kitchen"]], [])
    await automation.set(activity, "off", then_seconds=4)
    assert len(off) == 1


async def test_an_overlap_runs_once_and_so_does_its_end(hass, automation):
    together, apart = (async_mock_service(hass, "test", name) for name in ("together", "apart"))
    actions = {"together": [{"action": "test.together"}], "apart": [{"action": "test.apart"}]}
    await automation.use("run_when_activities_overlap", first=COOKING, second=CALL, **actions)
    counts = []
    for entity_id, state in (
        (COOKING, "active"),
        (CALL, "active"),
        (CALL, "unavailable"),
        (CALL, "active"),
        (CALL, "idle"),
    ):
        await automation.set(entity_id, state)
        counts.append((len(together), len(apart)))
    assert counts == [(0, 0), (1, 0), (1, 0), (1, 0), (1, 1)]


async def test_set_up_leaves_a_blueprint_that_was_edited_and_renewing_replaces_it(hass, tmp_path):
    await async_setup_component(hass, "automation", {})
    await async_install_blueprints(hass, replace=False)
    path = tmp_path / "blueprints/automation/meanwhile/pause_media_during_call.yaml"
    path.write_text("edited")
    await async_install_blueprints(hass, replace=False)
    assert path.read_text() == "edited"
    reloads = async_mock_service(hass, "automation", "reload")
    for _ in range(2):
        await async_install_blueprints(hass, replace=True)
    await hass.async_block_till_done()
    assert ("media_pause" in path.read_text(), len(reloads)) == (True, 1)
