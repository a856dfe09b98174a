"""An integration for tests: a home of 1,500 entities, of which 60 tell about people.

Its first set-up also plays the rows of `history.json`, if the configuration folder has one, into the past.
"""

import json
from pathlib import Path

from homeassistant.const import EntityCategory
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

ENTITIES = 1500
ROOMS = "Kitchen", "Living room", "Bedroom", "Bathroom", "Hallway", "Dining room", "Office", "Laundry room"
# A device, its area and integration, and its one entity that matters: domain, name, device class, unit and state.
MATTER = [
    *((f"{room} motion", room, "zha", "binary_sensor", None, "motion", None, "off") for room in ROOMS),
    *(
        (f"{room} {lamp}", room, "hue", "light", None, None, None, "off")
        for room in ROOMS
        for lamp in ("ceiling", "lamp")
    ),
    *((f"{room} window", room, "zha", "binary_sensor", None, "window", None, "off") for room in ROOMS),
    *((f"{room} door", room, "zha", "binary_sensor", None, "door", None, "off") for room in ("Bedroom", "Office")),
    *((f"{room} dimmer", room, "hue", "event", "Button", "button", None, "unknown") for room in ROOMS[:4]),
    ("Hob", "Kitchen", "shelly", "sensor", "Power", "power", "W", "1.5"),
    ("Microwave", "Kitchen", "shelly", "sensor", "Power", "power", "W", "0.8"),
    ("Kettle", "Kitchen", "shelly", "sensor", "Power", "power", "W", "0"),
    ("Dishwasher", "Kitchen", "home_connect", "sensor", "Operation state", "enum", None, "ready"),
    ("Fridge door", "Kitchen", "zha", "binary_sensor", None, "door", None, "off"),
    ("Kitchen speaker", "Kitchen", "sonos", "media_player", None, "speaker", None, "idle"),
    ("Washing machine", "Laundry room", "shelly", "sensor", "Power", "power", "W", "0.4"),
    ("Computer", "Office", "shelly", "sensor", "Power", "power", "kW", "0.002"),
    ("Office radar", "Office", "esphome", "binary_sensor", "Occupancy", "occupancy", None, "off"),
    ("TV", "Living room", "webostv", "media_player", None, "tv", None, "off"),
    ("Soundbar", "Living room", "sonos", "media_player", None, "speaker", None, "idle"),
    ("Sofa", "Living room", "esphome", "binary_sensor", None, "occupancy", None, "off"),
    ("Robot", "Living room", "roborock", "vacuum", None, None, None, "docked"),
    ("Dining chair", "Dining room", "esphome", "binary_sensor", None, "occupancy", None, "off"),
    ("Bed", "Bedroom", "esphome", "binary_sensor", None, "occupancy", None, "off"),
    ("Bathroom", "Bathroom", "zha", "sensor", "Humidity", "humidity", "%", "50"),
    ("Shower door", "Bathroom", "zha", "binary_sensor", None, "door", None, "off"),
    ("Toilet flush", "Bathroom", "esphome", "binary_sensor", None, None, None, "off"),
    ("Front door", "Hallway", "zha", "binary_sensor", None, "door", None, "off"),
    ("Doorbell", "Hallway", "reolink", "event", None, "doorbell", None, "unknown"),
    ("Phone", None, "mobile_app", "device_tracker", None, None, None, "home"),
    ("Phone 2", None, "mobile_app", "device_tracker", None, None, None, "home"),
]
# What every device brings along, the last field being its entity category.
CLUTTER = [
    ("sensor", "Battery", "battery", "%", "88", EntityCategory.DIAGNOSTIC),
    ("sensor", "Signal strength", "signal_strength", "dBm", "-61", EntityCategory.DIAGNOSTIC),
    ("sensor", "Energy", "energy", "kWh", "120.5", None),
    ("sensor", "Voltage", "voltage", "V", "231", None),
    ("sensor", "Temperature", "temperature", "°C", "20.5", None),
    ("sensor", "Illuminance", "illuminance", "lx", "40", None),
    ("sensor", "Last seen", "timestamp", None, "2027-01-01T00:00:00+00:00", None),
    ("sensor", "Program progress", None, "%", "0", None),
    ("binary_sensor", "Tamper", "tamper", None, "off", None),
    ("binary_sensor", "Cloud connection", "connectivity", None, "on", None),
    ("binary_sensor", "Remote start", None, None, "off", None),
    ("switch", "Child lock", None, None, "off", None),
    ("switch", "Motion detection", None, None, "on", EntityCategory.CONFIG),
    ("light", "Status LED", None, None, "on", None),
    ("number", "Sensitivity", None, None, "3", EntityCategory.CONFIG),
    ("select", "Power-on behaviour", None, None, "previous", EntityCategory.CONFIG),
    ("button", "Identify", "identify", None, "unknown", EntityCategory.DIAGNOSTIC),
    ("update", "Firmware", "firmware", None, "off", EntityCategory.CONFIG),
]
ELSEWHERE = [
    ("Car", None, "renault", "binary_sensor", "Driver door", "door", None, "off"),
    ("Mailbox", None, "zha", "binary_sensor", None, "door", None, "off"),
    ("Bathroom leak", "Bathroom", "zha", "binary_sensor", None, "moisture", None, "off"),
    ("Fridge plug", "Kitchen", "shelly", "sensor", "Power", "power", "W", "45"),
    ("Hob", "Kitchen", "shelly", "switch", None, None, None, "on"),
    ("Home", None, "met", "weather", None, None, None, "rainy"),
    ("Garden", "Garden", "zha", "sensor", "Humidity", "humidity", "%", "80"),
    ("All lights", None, "group", "light", None, None, None, "off"),
    *((f"Client {number}", None, "unifi", "device_tracker", None, None, None, "home") for number in range(400)),
]


def add(hass, entry, device, room, integration, domain, name, device_class, unit, state, category=None):
    area = room and ar.async_get(hass).async_get_or_create(room).id
    devices, full_name = dr.async_get(hass), f"{device} {name or ''}".strip()
    its = devices.async_get_or_create(config_entry_id=entry.entry_id, identifiers={("big_home", device)}, name=device)
    devices.async_update_device(its.id, area_id=area)
    entity_id = (
        er.async_get(hass)
        .async_get_or_create(
            domain,
            integration,
            full_name,
            config_entry=entry,
            device_id=its.id,
            entity_category=category,
            has_entity_name=True,
            original_name=name,
            suggested_object_id=slugify(full_name),
        )
        .entity_id
    )
    attributes = {"friendly_name": full_name, "device_class": device_class, "unit_of_measurement": unit}
    return entity_id, state, {key: value for key, value in attributes.items() if value}


def furnish(hass, entry, rows=()):
    """Gives the entity ids that matter."""
    described = [*MATTER, *((*one[:3], *clutter) for one in MATTER for clutter in CLUTTER), *ELSEWHERE]
    states = {entity_id: rest for entity_id, *rest in (add(hass, entry, *one) for one in described[:ENTITIES])}
    for time, entity_id, state in rows:
        if entity_id in states:
            hass.states.async_set(entity_id, state, states[entity_id][1], timestamp=time)
    for entity_id, (state, attributes) in states.items():
        hass.states.async_set(entity_id, state, attributes)
    return list(states)[: len(MATTER)]


async def async_setup_entry(hass, entry):
    history = Path(hass.config.path("history.json"))
    first = not er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    furnish(hass, entry, json.loads(await hass.async_add_executor_job(history.read_bytes)) if first else ())
    return True
