"""Plays the simulated household's last evening into Home Assistant, in real time."""

import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from meanwhile.engine.core.activities import name_for
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.roles import EntityInfo

from ..simulator.demo import ACTIVITIES, Demo, Row
from .client import USERNAME, Client
from .server import running, write_config

_LEAD_S = 30
_DASHBOARD = "meanwhile-demo"


def serve(household: Demo, model: Path, port: int, notify: Callable[[str], None]) -> None:
    """Run Home Assistant and play the evening into it, until interrupted. The household's clock is UTC."""
    start, client = household.last_dinner - _LEAD_S, Client(port)
    with tempfile.TemporaryDirectory(prefix="meanwhile-") as name:
        folder = Path(name)
        write_config(folder, port, _configuration(start))
        (folder / "dashboard.yaml").write_text(yaml.safe_dump(_dashboard(household.entities)))
        with running(folder, port):
            client.onboard()
            set_states(client, household, map(_with_current_time, household.states_at(start)))
            client.set_up_meanwhile(model)
            notify(
                f"Open {client.url}/{_DASHBOARD} and sign in as {USERNAME} with the password {client.password}\n"
                f"Cooking starts in {_LEAD_S} s, and the doorbell rings in about "
                f"{(household.last_doorbell.start - start) / 60:.0f} minutes. Ctrl+C stops it."
            )
            play(client, household, start)
            notify("The household has gone to bed.")
            while True:
                time.sleep(DAY)


def attributes_of(entity: EntityInfo) -> dict[str, str]:
    attributes = {"friendly_name": entity.name, "device_class": entity.device_class, "unit_of_measurement": entity.unit}
    return {key: value for key, value in attributes.items() if value}


def set_states(client: Client, household: Demo, rows: Iterable[Row]) -> None:
    for row in rows:
        client.set_state(row.entity_id, row.state, attributes_of(household.entities[row.entity_id]))


def play(client: Client, household: Demo, start: float) -> None:
    began = time.monotonic()
    for row in (row for row in household.rows if row.time > start):
        time.sleep(max(row.time - start - (time.monotonic() - began), 0))
        set_states(client, household, [_with_current_time(row)])


def _with_current_time(row: Row) -> Row:
    """An event entity's state is a timestamp, so replace it with the current time."""
    return row._replace(state=iso(time.time())) if row.entity_id.startswith("event.") else row


def zone_with_hour_of(timestamp: float) -> str:
    """A time zone whose current hour is about the UTC hour of `timestamp`. Etc/GMT names have the sign reversed."""
    return f"Etc/GMT{(round((time.time() - timestamp) / 3600) + 12) % 24 - 12:+d}"


def _configuration(start: float) -> dict[str, Any]:
    dashboard = {"mode": "yaml", "filename": "dashboard.yaml", "title": "The flat", "icon": "mdi:timeline"}
    return {
        "homeassistant": {"name": "Demo flat", "time_zone": zone_with_hour_of(start), "country": "NL"},
        "lovelace": {"dashboards": {_DASHBOARD: dashboard}},
    }


def _dashboard(inputs: Iterable[str]) -> dict[str, Any]:
    shown = [name for name in ACTIVITIES if name != "toileting"]
    counts = "concurrent_activities", "interleaved_activities"
    sensors = [{"entity": f"sensor.meanwhile_{name}", "name": name_for(name)} for name in (*shown, *counts)]
    cards = [
        {"type": "entities", "title": "Activities", "entities": sensors},
        {"type": "history-graph", "title": "The last hour", "hours_to_show": 1, "entities": sensors[: len(shown)]},
        {
            "type": "calendar",
            "title": "Timeline",
            "initial_view": "listWeek",
            "entities": ["calendar.meanwhile_timeline"],
        },
        {"type": "entities", "title": "Inputs", "entities": list(inputs)},
    ]
    return {"views": [{"title": "The flat", "cards": cards}]}
