"""A real Home Assistant in its own process, on loopback, with the folder that HACS would copy."""

import os
import re
import time
from types import SimpleNamespace

import pytest

from meanwhile.engine.core.csv_text import iso
from meanwhile.trainer.demo_server.client import Client, wait_for
from meanwhile.trainer.demo_server.play import set_states, zone_with_hour_of
from meanwhile.trainer.demo_server.server import free_port, running, write_config

NOT_ON_A_RASPBERRY_PI = ("tensorflow", "keras", "ai_edge_litert", "tflite_runtime", "scipy", "meanwhile")
AUTOMATION = {
    "triggers": {
        "trigger": "event.received",
        "target": {"entity_id": "event.meanwhile_cooking"},
        "options": {"event_type": ["started", "paused", "resumed", "ended"]},
    },
    "mode": "queued",
    "actions": {
        "action": "input_text.set_value",
        "target": {"entity_id": "input_text.received"},
        "data": {"value": "{{ states('input_text.received') }} {{ trigger.to_state.attributes.event_type }}"},
    },
}


@pytest.fixture
def server(tmp_path, household, socket_enabled):
    port, missing = free_port(), tmp_path / "missing"
    missing.mkdir()
    # A None in sys.modules makes the import fail.
    (missing / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({NOT_ON_A_RASPBERRY_PI}))")
    configuration = {
        "homeassistant": {"time_zone": zone_with_hour_of(household.last_dinner)},
        "input_text": {"received": {}},
        "automation": [AUTOMATION],
    }
    write_config(tmp_path, port, configuration)
    environment = os.environ | {"PYTHONPATH": str(missing)}
    return SimpleNamespace(client=Client(port), running=lambda: running(tmp_path, port, environment), folder=tmp_path)


def test_cooking_with_the_tv_on_is_paused_at_the_door_and_outlives_a_restart(server, household, trained):
    client, inputs = server.client, {row.entity_id: row for row in household.rows if row.time < household.last_dinner}

    def state(entity_id):
        return client.call("GET", f"/api/states/{entity_id}")

    def until(cooking, **changes):
        for name, value in changes.items():
            entity_id = next(entity_id for entity_id in household.entities if entity_id.endswith(f".{name}"))
            inputs[entity_id] = inputs[entity_id]._replace(state=value)
            set_states(client, household, [inputs[entity_id]])
        wait_for(f"cooking to be {cooking}", lambda: state("sensor.meanwhile_cooking")["state"] == cooking, 200)
        return state("sensor.meanwhile_cooking")["attributes"].get("episode")

    with server.running():
        client.onboard()
        set_states(client, household, inputs.values())
        client.set_up_meanwhile(trained.path)
        until("idle", tv="playing", sofa="on", kitchen="off", kitchen_motion="off", hallway_motion="off")
        wait_for("the TV", lambda: state("sensor.meanwhile_watching_tv")["state"] == "active")
        episode = until("active", kitchen="on", kitchen_motion="on", fridge_door="on", hob_power="1800")
        assert state("sensor.meanwhile_concurrent_activities")["attributes"]["activities"] == ["cooking", "watching_tv"]
        entry = client.call("GET", "/api/config/config_entries/entry?domain=meanwhile")[0]["entry_id"]
        assert client.call("GET", f"/api/diagnostics/config_entry/{entry}")["data"]["runtime"] == "Executor"
        time.sleep(25)
        until("active", fridge_door="off")

    with server.running():
        client.wait_until_started()
        set_states(client, household, inputs.values())
        assert until("active") == episode
        until("active", doorbell=iso(time.time()), hob_power="1.5")
        assert until("paused", kitchen="off", kitchen_motion="off", hallway_motion="on", front_door="on") == episode
        assert state("sensor.meanwhile_interleaved_activities")["state"] == "1"
        time.sleep(10)
        back = {"front_door": "off", "hallway_motion": "off", "kitchen": "on", "kitchen_motion": "on"}
        assert until("active", **back, hob_power="1800") == episode
        time.sleep(25)
        until("idle", hob_power="1.5", kitchen_motion="off", kitchen="off", dining_chair="on", tv="off", sofa="off")
        assert state("event.meanwhile_cooking")["attributes"]["episode"] == episode
        received = wait_for(
            "the automation", lambda: (text := state("input_text.received")["state"]).endswith("ended") and text
        )
        assert received.split()[1:] in (
            ["started", "paused", "resumed", "ended"],
            ["started", "paused", "resumed", "paused", "ended"],  # it may first take dinner for another pause
        )
        # A minute of cooking is too little for the settled view, so a `start` action provides the calendar's entry.
        client.call("POST", "/api/services/meanwhile/start", json={"activity": "showering"})
        time.sleep(3)
        period = {"start": iso(time.time() - 3600), "end": iso(time.time() + 60)}
        entries = client.call("GET", "/api/calendars/calendar.meanwhile_timeline", params=period)
        assert [entry["summary"] for entry in entries].count("Showering") == 1

    log = (server.folder / "output.log").read_text().splitlines()
    assert not [line for line in log if re.search("custom_components.meanwhile|integration 'meanwhile'", line)]
