from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs.input import Kind
from meanwhile.engine.inputs.input_kind import input_for
from meanwhile.engine.inputs.keywords.exclusions import EXCLUSIONS
from meanwhile.engine.inputs.keywords.hints import HINTS
from meanwhile.engine.inputs.keywords.measures import MEASURES
from meanwhile.engine.inputs.keywords.rooms import ROOMS
from meanwhile.engine.inputs.keywords.things import THINGS
from meanwhile.engine.inputs.roles import AREA_KINDS, IGNORE, ROLES, EntityInfo, area_kind, describe, guess_role


def described(*entity_ids):
    return [(entity.role, entity.area) for entity in describe(map(EntityInfo, entity_ids))]


@pytest.mark.parametrize(
    ("role", "area", "entity_ids"),
    [
        (
            "motion",
            "Kitchen",
            "b.kitchen_motion b.bewegungsmelder_kueche b.mouvement_cuisine b.keuken_beweging b.movimiento_cocina",
        ),
        (
            "presence",
            "Bedroom",
            "b.bed_room_mmwave b.prasenz_schlafzimmer b.presence_chambre b.slaapkamer_bezet b.presencia_dormitorio",
        ),
        (
            "front_door",
            "Hallway",
            "b.front_door_contact b.haustur_kontakt b.porte_principale b.voordeur b.puerta_principal",
        ),
        ("door", "Bathroom", "b.bathroom_door b.badezimmertur b.porte_salle_de_bains b.badkamerdeur b.puerta_bano"),
        ("fridge", "Kitchen", "b.fridge_door b.kuhlschranktur b.porte_frigo b.koelkastdeur b.puerta_nevera"),
        (
            "hob",
            "Kitchen",
            "s.hob_power s.herd_leistung s.plaque_puissance s.kookplaat_vermogen s.vitroceramica_potencia",
        ),
        (
            "cooker",
            "Kitchen",
            "s.microwave_power s.mikrowelle_leistung s.micro_ondes_puissance s.magnetron_vermogen s.freidora_potencia",
        ),
        ("oven", "Kitchen", "s.oven_power s.backofen_leistung s.four_puissance s.oven_vermogen s.horno_potencia"),
        (
            "laundry",
            "",
            "s.washer_power s.waschmaschine_leistung s.lave_linge_puissance s.wasmachine_vermogen s.lavadora_potencia",
        ),
        (
            "dishwasher_door",
            "Kitchen",
            "b.dishwasher_door b.geschirrspuler_tur b.porte_lave_vaisselle b.vaatwasser_deur b.puerta_lavavajillas",
        ),
        ("bed", "Bedroom", "b.bed_occupancy b.bett_belegt b.lit_occupation b.bed_bezet b.cama_ocupacion"),
        ("tv", "Living room", "m.tv m.fernseher m.tele m.televisie m.televisor"),
        (
            "humidity",
            "Bathroom",
            "s.bathroom_humidity s.bad_luftfeuchtigkeit s.humidite_sdb s.badkamer_luchtvochtigheid s.humedad_bano",
        ),
        (
            "motion",
            "Toilet",
            "b.toilet_motion b.bewegung_gaste_wc b.mouvement_toilettes b.toilet_beweging b.movimiento_aseo",
        ),
        (IGNORE, "", "s.fridge_battery s.herd_batterie s.tele_pile s.voordeur_batterij s.cama_bateria"),
    ],
)
def test_ids_in_five_languages(role, area, entity_ids):
    domains = {"b": "binary_sensor", "s": "sensor", "m": "media_player"}
    for short in entity_ids.split():
        assert described(domains[short[0]] + short[1:]) == [(role, area)], short


@pytest.mark.parametrize(
    ("entity", "role"),
    [
        (EntityInfo("light.sofa"), "light"),
        (EntityInfo("sensor.shower_humidity", device_class="humidity"), "humidity"),
        (EntityInfo("sensor.garden_humidity", device_class="humidity"), IGNORE),
        (EntityInfo("sensor.x", "Kühlschrank", unit="W"), IGNORE),
        (EntityInfo("sensor.tv", device_class="energy", unit="kWh"), IGNORE),
        (EntityInfo("sensor.meanwhile_cooking"), IGNORE),
        (EntityInfo("sensor.renamed", "Cooking", integration="meanwhile"), IGNORE),
        (EntityInfo("weather.home"), IGNORE),
        (EntityInfo("button.tv_restart"), IGNORE),
        (EntityInfo("binary_sensor.shower_leak", device_class="moisture"), IGNORE),
        (EntityInfo("binary_sensor.a", "Car door", device_class="door"), IGNORE),
        (EntityInfo("binary_sensor.a", "Bedroom TV cabinet", device_class="door"), "cupboard"),
        (EntityInfo("binary_sensor.a", "Schrank", "Schlafzimmer", "door"), "wardrobe"),
        (EntityInfo("binary_sensor.a", "Under bed motion", "Bedroom", "motion"), "motion"),
        (EntityInfo("binary_sensor.a", "Toilet door", "Bathroom", "door"), "door"),
        (EntityInfo("binary_sensor.a", "Laundry room motion", device_class="motion"), "motion"),
        (EntityInfo("sensor.a", "Dishwasher Operation state", "", "enum", device="Dishwasher"), "dishwasher"),
        (EntityInfo("binary_sensor.a", "Dishwasher Remote start", device="Dishwasher"), IGNORE),
        (EntityInfo("switch.a", "Kettle plug", device_class="outlet"), "switch"),
        (EntityInfo("switch.a", "Kitchen light"), "light"),
        (EntityInfo("switch.a", "Hob LED", device="Hob", category="config"), IGNORE),
        (EntityInfo("sensor.a", "Pixel Phone state", device="Pixel", category="diagnostic"), "call"),
        (EntityInfo("media_player.a", "OLED55", integration="webostv"), "tv"),
        (EntityInfo("media_player.a", "TV soundbar"), "speaker"),
        (EntityInfo("device_tracker.a", "ESP 1234", integration="unifi"), IGNORE),
        (EntityInfo("device_tracker.a", "A", integration="mobile_app"), "person"),
        (EntityInfo("vacuum.a"), "robot"),
        (EntityInfo("sensor.a", "Mains", unit="L/min"), "water"),
        (EntityInfo("sensor.a", "Watch", integration="mqtt_room"), "room"),
        (EntityInfo("switch.desk_lamp"), "light"),
        (EntityInfo("switch.shower_light"), "light"),
        (EntityInfo("sensor.tv_lamp_power"), "light"),
        (EntityInfo("sensor.hob_clamp_power"), "hob"),
        (EntityInfo("sensor.ct_clamp_power"), "power"),
        (EntityInfo("sensor.house_power_monitor"), "mains"),
        (EntityInfo("binary_sensor.baby_monitor_occupancy"), "presence"),
        (EntityInfo("binary_sensor.badkamer_boven_deur"), "door"),
        (EntityInfo("media_player.tv_boven"), "tv"),
        (EntityInfo("sensor.combioven_vermogen"), "oven"),
        (EntityInfo("sensor.hob_energy_power", "Hob ENERGY Power", "", "power", "W", device="Hob"), "hob"),
        (EntityInfo("sensor.hob_energy_power_factor"), IGNORE),
        (EntityInfo("binary_sensor.a", "Washing machine", device_class="vibration"), "laundry"),
        (EntityInfo("binary_sensor.a", "Washing machine", device_class="door"), "laundry_door"),
    ],
)
def test_roles(entity, role):
    assert guess_role(entity) == role


def test_what_another_entity_says_better_is_left_out():
    assert described("person.a", "device_tracker.phone") == [("person", ""), (IGNORE, "")]
    assert described("switch.tv", "sensor.tv_power") == [("switch", ""), ("tv", "Living room")]


def test_an_entity_without_an_area_joins_the_one_that_its_name_gives():
    entities = describe([EntityInfo("light.a", area="Küche"), EntityInfo("light.kitchen"), EntityInfo("light.2_gang")])
    assert [entity.area for entity in entities] == ["Küche", "Küche", ""]


@pytest.mark.parametrize(
    ("area", "kind"),
    [("Master bath", "bathroom"), ("Waschküche", "utility"), ("Salle à manger", "dining_room"), ("Attic", "other")],
)
def test_kinds_of_area(area, kind):
    assert area_kind(area) == kind


def test_a_sensor_whose_states_are_rooms_says_where_somebody_is():
    (entity,) = describe([EntityInfo("sensor.watch")])
    source = input_for(entity, Counter(["living_room", "küche", "not_home"]))
    assert (source.role, source.kind, source.states) == ("room", Kind.CHOICE, ("kuche", "living room"))


def test_every_word_is_in_five_languages():
    assert {
        len(languages) for one in (THINGS, MEASURES, ROOMS, HINTS, EXCLUSIONS) for languages in one.words.values()
    } == {5}


words = st.lists(st.sampled_from([*THINGS.words, *MEASURES.words, *ROOMS.words]) | st.text(max_size=4), max_size=3)


@given(
    st.sampled_from(["sensor", "binary_sensor", "switch", "cover", "event", "fan", "media_player", "zone"]),
    words.map(" ".join),
    st.sampled_from(["", "door", "motion", "occupancy", "power", "vibration", "moisture", "odd"]),
)
def test_any_entity_gets_a_role_that_exists(domain, name, device_class):
    assert guess_role(EntityInfo(f"{domain}.x", name, "", device_class)) in (*ROLES, IGNORE)


def test_a_hood_with_no_area_is_in_the_kitchen_but_another_extractor_may_be_anywhere():
    fans = describe(EntityInfo(f"fan.{name}") for name in ("cooker_hood", "dunstabzugshaube", "extractor"))
    assert [(fan.role, fan.area) for fan in fans] == [("fan", "Kitchen"), ("fan", "Kitchen"), ("fan", "")]


def test_every_room_has_a_column_in_a_new_starter():
    assert {*ROOMS.words, "other"} == {*AREA_KINDS}
