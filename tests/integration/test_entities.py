"""Pins what automations and dashboards rely on: each entity's ids, registry settings, state and attribute names."""

from typing import NamedTuple

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er

ACTIVITIES = {
    "away": "Away",
    "cooking": "Cooking",
    "eating": "Eating",
    "everyone_asleep": "Everyone asleep",
    "showering": "Showering",
    "sleeping": "Sleeping",
    "toileting": "Toileting",
    "watching_tv": "Watching TV",
}
CONCURRENT, INTERLEAVED = "sensor.meanwhile_concurrent_activities", "sensor.meanwhile_interleaved_activities"
EPISODE = {"episode", "area", "started"}


class Settings(NamedTuple):
    unique_id: str
    name: str
    translation_key: str
    enabled: bool = True
    device_class: str | None = None
    category: str | None = None
    unit: str | None = None
    capabilities: dict | None = None
    features: int = 0


def expected_settings():
    settings = {
        "calendar.meanwhile_timeline": Settings("timeline", "Timeline", "timeline"),
        "calendar.meanwhile_labels": Settings("labels", "Labels", "labels", enabled=False, features=7),
        CONCURRENT: Settings("concurrent_activities", "Concurrent activities", "concurrent_activities"),
        INTERLEAVED: Settings("interleaved_activities", "Interleaved activities", "interleaved_activities"),
    }
    for key, name in ACTIVITIES.items():
        base = Settings(key, name, "activity", enabled=key != "toileting")
        settings |= {
            f"sensor.meanwhile_{key}": base._replace(
                device_class="enum", capabilities={"options": ["idle", "active", "paused"]}
            ),
            f"sensor.meanwhile_{key}_confidence": Settings(
                f"{key}_confidence", f"{name} confidence", "confidence", enabled=False, category="diagnostic", unit="%"
            ),
            f"binary_sensor.meanwhile_{key}": base._replace(name=f"{name} under way"),
            f"event.meanwhile_{key}": base._replace(
                capabilities={"event_types": ["started", "paused", "resumed", "ended"]}
            ),
        }
    return settings


def expected_states(*, active):
    """By entity id, the state and the attribute names when every activity is active, or when none is."""
    states = {
        "calendar.meanwhile_timeline": ("off", set()),
        "calendar.meanwhile_labels": ("off", {"supported_features"}),
        CONCURRENT: (str(len(ACTIVITIES)) if active else "0", {"activities"}),
        INTERLEAVED: ("0", {"activities"}),
    }
    for key in ACTIVITIES:
        states |= {
            f"sensor.meanwhile_{key}": (
                ("active", {"device_class", "options", *EPISODE}) if active else ("idle", {"device_class", "options"})
            ),
            f"sensor.meanwhile_{key}_confidence": ("a multiple of 5", {"unit_of_measurement"}),
            f"binary_sensor.meanwhile_{key}": ("on" if active else "off", set()),
            f"event.meanwhile_{key}": (
                "started" if active else "ended",
                {"event_type", "event_types", "interrupted_by", "duration", *EPISODE},
            ),
        }
    return states


def summarize(state):
    """An event's state is a time, and a confidence depends on the model, so both are replaced by something fixed."""
    value = state.attributes.get("event_type", state.state)
    if state.entity_id.endswith("_confidence") and int(value) in range(0, 101, 5):
        value = "a multiple of 5"
    return value, {*state.attributes} - {"friendly_name"}


async def test_the_starters_entities(hass, starter):
    registry = er.async_get(hass)
    entries = er.async_entries_for_config_entry(registry, starter.entry.entry_id)
    assert {
        entry.entity_id: Settings(
            unique_id=entry.unique_id,
            name=entry.original_name,
            translation_key=entry.translation_key,
            enabled=not entry.disabled,
            device_class=entry.original_device_class,
            category=entry.entity_category,
            unit=entry.unit_of_measurement,
            capabilities=entry.capabilities,
            features=entry.supported_features,
        )
        for entry in entries
    } == expected_settings()

    for entry in entries:
        registry.async_update_entity(entry.entity_id, disabled_by=None)
    await starter.play(starter.now + 31, quiet=True)  # Home Assistant then reloads the entry
    for action in ("start", "stop"):
        for activity in ACTIVITIES:
            await hass.services.async_call("meanwhile", action, {"activity": activity}, True)
        await starter.play(starter.now + 31, quiet=True)  # the confidence sensors are polled
        states = {entry.entity_id: summarize(hass.states.get(entry.entity_id)) for entry in entries}
        assert states == expected_states(active=action == "start")

    written = []
    hass.bus.async_listen(EVENT_STATE_CHANGED, callback(lambda event: written.append(event.data["entity_id"])))
    await hass.services.async_call("meanwhile", "start", {"activity": "away"}, True)
    assert {*written[:2]} == {"binary_sensor.meanwhile_away", "sensor.meanwhile_away"}
    assert written[2:] == [CONCURRENT, "event.meanwhile_away"]
