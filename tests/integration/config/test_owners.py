"""Whose device an input is, and the better roles that are offered to an entry of 0.1.0."""

import csv
import io

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import slugify
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.meanwhile.config.discovery import EntityCatalog
from custom_components.meanwhile.config.entry import inputs_of
from custom_components.meanwhile.config.ids import entity_id_of, reference_to
from custom_components.meanwhile.engine.inputs.roles import EntityInfo
from tests.stored.make import model_for

A, B = "person.resident_a", "person.resident_b"
A_FIELD, B_FIELD = f"Resident A ({A})", f"Resident B ({B})"
CALL, SIDE = "sensor.pixel_phone_state", "binary_sensor.bed_resident_b"


def add(hass, domain, device, name, platform, *, state="off", model=None, user=None, **attributes):
    entry = MockConfigEntry(domain=platform, data={"user_id": user})
    entry.add_to_hass(hass)
    devices = dr.async_get(hass)
    its = next((one for one in devices.devices if one.name == device), None) or devices.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={(platform, device)}, name=device, model=model
    )
    name = f"{device} {name}".strip()
    entity = er.async_get(hass).async_get_or_create(
        domain, platform, name, device_id=its.id, suggested_object_id=slugify(name)
    )
    hass.states.async_set(entity.entity_id, state, {"friendly_name": name, **attributes})
    return entity.entity_id


def add_person(hass, name, *trackers, user=None):
    entity = er.async_get(hass).async_get_or_create("person", "person", name, suggested_object_id=slugify(name))
    attributes = {"friendly_name": name, "device_trackers": [*trackers], "user_id": user}
    hass.states.async_set(entity.entity_id, "home", attributes)


def owners(flat):
    inputs = inputs_of(flat.entry)
    return {
        entity_id_of(flat.hass, key): entity_id_of(flat.hass, one.person) for key, one in inputs.items() if one.person
    }


@pytest.fixture
def couple(hass, flat):
    for entity_id in hass.states.async_entity_ids("person"):
        hass.states.async_remove(entity_id)
    add(hass, "sensor", "Pixel", "Phone state", "mobile_app", state="idle", model="Pixel 8")
    add(hass, "binary_sensor", "Bed", "Resident B", "esphome", device_class="occupancy")
    add_person(hass, "Resident A", add(hass, "device_tracker", "Pixel", "", "mobile_app", state="home"))
    add_person(hass, "Resident B")
    return flat


async def test_owners_come_from_trackers_users_and_names_and_never_from_a_doubt(hass):
    def phone(device, user):
        return add(hass, "binary_sensor", device, "Focus", "mobile_app", user=user)

    def tracker(device):
        return add(hass, "device_tracker", device, "", "mobile_app")

    def bed(device, side):
        return add(hass, "binary_sensor", device, side, "sleepiq", device_class="occupancy")

    expected = {
        phone("iPhone", "user a"): A,
        phone("Second phone", "user a"): B,  # the account is A's, but B is tracked by it
        phone("Family phone", None): None,
        add(hass, "sensor", "Second phone Area", "", "bermuda"): B,
        add(hass, "sensor", "iPhone 12", "Area", "bermuda"): None,
        bed("Resident A and Resident B bed", "Resident B is in bed"): B,
        bed("Resident A and Resident B bed", "Either"): None,
        bed("Resident bed", "Left"): None,
        add(hass, "light", "Resident A lamp", "", "hue"): None,
        A: A,
    }
    shared = tracker("Family phone")
    add_person(hass, "Resident A", shared, user="user a")
    add_person(hass, "Resident B", shared, tracker("Second phone"))
    catalog = await EntityCatalog.async_scan(hass)
    found = {entity_id: catalog.input(reference_to(hass, entity_id)).person for entity_id in expected}
    assert {
        entity_id: entity_id_of(hass, person) if person else None for entity_id, person in found.items()
    } == expected


async def test_owners_are_corrected_and_outlast_a_new_role_and_a_rename_but_not_a_deletion(hass, couple):
    await couple.set_up_starter()
    assert owners(couple) == {A: A, B: B, CALL: A, SIDE: B}
    refused = await couple.configure("owners", {A_FIELD: [SIDE], B_FIELD: [SIDE]})
    assert refused["errors"] == {"base": "two_owners"}
    await couple.configure("owners", {A_FIELD: [SIDE]})
    await couple.configure("roles", {"Bedroom": {f"Bed Resident B ({SIDE})": "sofa"}})
    er.async_get(hass).async_update_entity(A, new_entity_id="person.renamed")
    assert owners(couple) == {"person.renamed": "person.renamed", B: B, SIDE: "person.renamed"}
    er.async_get(hass).async_remove("person.renamed")
    await couple.play(couple.now + 70, quiet=True)
    assert inputs_of(couple.entry)[reference_to(hass, SIDE)].person == ""


async def test_the_entities_file_has_owner_platform_and_model(couple, hass_client):
    await couple.set_up_starter()
    response = await (await hass_client()).get("/api/meanwhile/entities.csv")
    rows = {row["entity_id"]: row for row in csv.DictReader(io.StringIO(await response.text()))}
    assert [rows[CALL][column] for column in ("person", "platform", "model")] == [A, "mobile_app", "Pixel 8"]


async def test_an_entry_of_the_first_release_is_offered_better_roles_once_and_keeps_the_users_own(hass, couple):
    def sensor(device, device_class, name=""):
        return add(hass, "binary_sensor", device, name, "mqtt", device_class=device_class)

    pir, window = sensor("Attic motion", "occupancy", "Occupancy"), sensor("Attic window", "door", "Door")
    channel = add(hass, "sensor", "Attic TV", "TV channel", "smartthings", state="1")
    by_user = {
        sensor("Attic mat", "occupancy"): "bed",
        sensor("Attic sofa", "occupancy"): "presence",
        sensor("Landing motion", "motion"): "presence",
    }
    back_door = sensor("Back door", "door")
    stored = {pir: "presence", window: "door", channel: "tv", back_door: "door", SIDE: "bed", B: "person"} | by_user
    inputs = [
        {"entity_id": reference_to(hass, key), "name": hass.states.get(key).name, "area": "", "role": role}
        | {"kind": "switch", "unit": "", "states": []}
        for key, role in stored.items()
    ]
    MockConfigEntry(domain="meanwhile", minor_version=1, data={"inputs": inputs, "declined": []}).add_to_hass(hass)
    await hass.config_entries.async_setup(couple.entry.entry_id)
    await hass.async_block_till_done(wait_background_tasks=True)
    assert couple.repairs["better_roles"].translation_placeholders == {"count": "5"}
    await couple.configure("roles", {"No area": {f"Back door ({back_door})": "cupboard"}})

    await async_setup_component(hass, "repairs", {})
    form = await repairs_flow_manager(hass).async_init("meanwhile", context={"issue_id": "better_roles"})
    (field,) = form["data_schema"].schema.values()
    assert sorted(option["label"] for option in field.config["options"]) == [
        "Attic TV TV channel: left out, not TV",
        "Attic motion Occupancy: motion, not presence",
        "Attic window Door: window, not door",
        "Bed Resident B: belongs to Resident B",
    ]
    ticked = [reference_to(hass, entity_id) for entity_id in (pir, channel, SIDE)]
    await repairs_flow_manager(hass).async_configure(form["flow_id"], {"inputs": ticked})
    await couple.restart()
    await couple.play(couple.now + 70, quiet=True)
    roles = {entity_id_of(hass, key): source.role for key, source in inputs_of(couple.entry).items()}
    assert roles == {pir: "motion", window: "door", back_door: "cupboard", SIDE: "bed", B: "person"} | by_user
    assert (owners(couple), "better_roles" in couple.repairs) == ({SIDE: B, B: B}, False)


async def test_a_trained_model_and_its_extra_inputs_have_one_name_for_an_owner(hass, couple, tmp_path):
    model = model_for([EntityInfo(A), EntityInfo("binary_sensor.kitchen_motion")])
    (tmp_path / "own").write_bytes(model.content)
    await couple.set_up(tmp_path / "own")
    manifest = couple.entry.runtime_data.resolved.manifest
    assert {source.role for source in manifest.all_inputs if source.person == A} == {"person", "call"}
