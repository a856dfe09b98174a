"""The roles of the entities in `devices.csv`, taken as one home.

The table is model-labelled. It follows Home Assistant's own integrations, and a few well-known custom ones.
`needs_registry` marks the entities whose name, class and unit do not say enough.
"""

import csv
from collections import Counter
from pathlib import Path

import pytest

from meanwhile.engine.inputs.input_kind import input_for
from meanwhile.engine.inputs.roles import IGNORE, EntityInfo, describe
from meanwhile.engine.inputs.state_encoding import StateEncoder

with Path(__file__).with_name("devices.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


def mistakes(fields):
    entities = describe(EntityInfo(**{field: row[field] for field in fields}) for row in ROWS)
    return [(row, entity.role) for row, entity in zip(ROWS, entities, strict=True) if entity.role != row["role"]]


def test_every_entity_gets_its_role_from_the_registry():
    fields = ROWS[0].keys() - {"role", "needs_registry"}
    assert {row["entity_id"]: role for row, role in mistakes(fields)} == {}


def test_names_classes_and_units_are_enough_for_most():
    """With no device and no entity category, a device's details may be kept with a role that the starter never uses."""
    unused = {(IGNORE, role) for role in ("other", "switch", "temperature")}
    assert {
        row["entity_id"]: role
        for row, role in mistakes(["entity_id", "name", "area", "device_class", "unit"])
        if not row["needs_registry"] and (row["role"], role) not in unused
    } == {}


@pytest.mark.parametrize(
    ("role", "in_use", "at_rest"),
    [
        ("charging", ["Charging", "Full"], ["Not Charging", "discharging", "not_charging"]),
        ("focus", ["priority_only", "alarms_only", "total_silence"], ["off"]),
        ("call", ["offhook", "in_call", "in_communication", "talking"], ["idle", "ringing", "normal"]),
        ("grooming", ["running"], ["charging", "idle", "sleeping"]),
        ("oven", ["run", "cooking_in_progress", "preheating"], ["ready", "delayedstart", "cooling", "finished"]),
        ("hob", ["plate_step_1", "plate_step_boost", "in_use"], ["plate_step_0", "off"]),
        ("laundry", ["running_maincycle", "cycle_filling", "ai_wash"], ["delay_wash", "wrinkle_prevent", "end"]),
        ("cooker_door", ["open"], ["closed", "locked"]),
    ],
)
def test_enumerated_states_mean_in_use_or_at_rest(role, in_use, at_rest):
    source = input_for(EntityInfo("sensor.a", role=role), Counter([at_rest[0].lower()]))
    levels = [StateEncoder().read(source, 0, state) for state in (*in_use, *at_rest)]
    assert levels == [[1.0]] * len(in_use) + [[0.0]] * len(at_rest)
