import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.meanwhile.runtime.recording.listener import AutomationContexts


@pytest.mark.parametrize(("device_class", "by_automation"), [("button", False), ("motion", True), (None, True)])
async def test_only_a_buttons_automation_is_a_persons_doing(hass, device_class, by_automation):
    automation = {
        "triggers": {"trigger": "state", "entity_id": "event.wall"},
        "actions": {"action": "input_boolean.turn_on", "entity_id": "input_boolean.lamp"},
    }
    for domain, config in (("input_boolean", {"lamp": None}), ("automation", automation)):
        assert await async_setup_component(hass, domain, {domain: config})
    contexts = AutomationContexts(hass, MockConfigEntry())
    hass.states.async_set("event.wall", "2027-01-08T12:00:00", {"device_class": device_class})
    await hass.async_block_till_done()
    lamp = hass.states.get("input_boolean.lamp")
    assert (lamp.state, contexts.caused(lamp)) == ("on", by_automation)
