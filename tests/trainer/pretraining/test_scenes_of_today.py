"""Mistakes that would end a user's trust at once. Each test stands for a kind."""

import pytest


def unmet(reason):
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason)


def minutes(stretches, start, end):
    """How long the stretches last between two hours of the scene."""
    return sum(max(min(last, end * 3600) - max(first, start * 3600), 0) for first, last in stretches) / 60


def to_bed(scene):
    scene.walk("17:00", "kitchen", "17:30", "living_room", "22:40", "bathroom", "22:50", "bedroom", "31:00")
    scene.walk("31:00", "bathroom", "31:03", "kitchen", "31:20")


def go_out(scene, start, end, *people):
    """Between two hours of the scene."""
    start, end = start * 3600, end * 3600
    scene.hold("binary_sensor.hallway_motion", start - 60, start + 20)
    scene.hold("binary_sensor.front_door", start - 10, start)
    for person in people:
        scene.hold(person, start + 150, end - 30, "not_home")
    scene.hold("binary_sensor.front_door", end, end + 10)
    scene.hold("binary_sensor.hallway_motion", end + 2, end + 90)


def couple(scene):
    scene.add("person.partner", "", rest="home")
    scene.add("binary_sensor.bed_left", "Bedroom", "occupancy", person="person.resident")
    scene.add("binary_sensor.bed_right", "Bedroom", "occupancy", person="person.partner")


def test_sleep_ends_when_both_beds_are_empty(scene):
    couple(scene)
    to_bed(scene)
    scene.hold("binary_sensor.bed_left", "22:53", "30:40")
    scene.hold("binary_sensor.bed_right", "22:55", "30:59")
    scene.walk("31:20", "living_room", "36:00")
    sleeping = scene.recognize("36:00")["sleeping"]
    assert (minutes(sleeping, 23.5, 30.9) > 435, minutes(sleeping, 31.1, 36)) == (True, 0)


@unmet("it is shown for a minute before the last one is in bed")
def test_everyone_is_asleep_only_once_the_last_is_in_bed(scene):
    couple(scene)
    scene.walk("19:00", "living_room", "21:50", "bedroom", "31:00")
    scene.hold("binary_sensor.bed_left", "21:55", "30:50")
    scene.walk("21:51", "living_room", "24:30", "bathroom", "24:36")
    scene.hold("media_player.tv", "19:30", "24:29", "playing")
    scene.hold("binary_sensor.bed_right", "24:40", "30:55")
    shown = scene.recognize("31:00")
    assert minutes(shown["sleeping"], 22.5, 24.5) > 115
    assert (minutes(shown["everyone_asleep"], 19, 24.6), minutes(shown["everyone_asleep"], 25, 30.8) > 340) == (0, True)


@unmet("with no phone, a quarter of an hour of silence by day is taken for away")
@pytest.mark.parametrize("room", ["hallway", "bathroom", "kitchen"])
def test_somebody_who_lies_still_has_not_left(scene, room):
    del scene.entities["person.resident"]
    go_out(scene, 13, 14)
    scene.walk("14:02", "living_room", "16:10", room, "16:13")
    assert minutes(scene.recognize("21:00")["away"], 14.1, 21) == 0


def test_a_robot_in_an_empty_home_is_nobody(scene):
    scene.add("vacuum.robot", "Kitchen", rest="docked")
    scene.walk("12:00", "living_room", "12:58")
    go_out(scene, 13, 19, "person.resident")
    scene.hold("vacuum.robot", "14:00", "14:50", "cleaning")
    scene.walk("14:01", "kitchen", "14:25", "bathroom", "14:29", "hallway", "14:49")
    shown = scene.recognize("19:00")
    assert minutes(shown["away"], 13.2, 18.9) > 340
    assert [activity for activity, stretches in shown.items() if minutes(stretches, 13.2, 18.9)] == ["away"]


@pytest.mark.parametrize("off", ["off", "standby", "unavailable"])
def test_watching_follows_the_tv_within_seconds(scene, off):
    scene.add("media_player.tv", "Living room", "tv", rest=off)
    scene.walk("18:00", "living_room", "23:00")
    scene.hold("media_player.tv", "19:15", "20:40")
    assert scene.recognize("23:00")["watching_tv"] == [pytest.approx((19.25 * 3600, 20 * 3600 + 2400), abs=15)]


def test_an_evening_by_a_tv_that_has_not_been_on_for_days_is_no_watching(scene):
    scene.walk("12:00", "living_room", "18:00", "kitchen", "18:30", "living_room", "23:00")
    assert scene.recognize("23:00")["watching_tv"] == []


def test_a_tv_that_an_automation_switches_on_for_somebody_is_watched(scene):
    scene.walk("18:00", "living_room", "21:30")
    scene.set("media_player.tv", "playing", "19:00", by_automation=True)
    scene.set("media_player.tv", "off", "21:00", by_automation=True)
    assert (shown := scene.recognize("21:30")).is_one("watching_tv", "19:00", "21:00"), shown


@pytest.mark.parametrize(
    "seconds_on", [45, pytest.param(2400, marks=unmet("a TV that keeps running can count for half an hour"))]
)
def test_a_tv_that_is_on_with_everybody_in_bed_or_out_is_not_watched(scene, seconds_on):
    to_bed(scene)
    go_out(scene, 31.4, 40, "person.resident")
    scene.hold("media_player.tv", "20:00", "22:39")
    for start in range(23 * 3600 + 900, 39 * 3600, 2405):
        scene.hold("media_player.tv", start, start + seconds_on)
    watching = scene.recognize("40:00")["watching_tv"]
    assert (minutes(watching, 20, 22.6) > 150, minutes(watching, 23, 31) + minutes(watching, 31.6, 39.9)) == (True, 0)


def test_a_damp_evening_is_no_shower(scene):
    scene.walk("17:00", "living_room", "19:20", "bathroom", "19:23", "living_room", "23:00")
    for point in range(1, 19):
        scene.set("sensor.bathroom_humidity", 52 + point, 18 * 3600 + 330 * point)
    assert scene.recognize("23:00")["showering"] == []


@pytest.mark.parametrize("appliance", ["kettle", "coffee_machine"])
def test_a_hot_drink_is_no_meal(scene, appliance):
    scene.add(f"sensor.{appliance}_power", "Kitchen", "power", "W", "0")
    scene.walk("12:00", "kitchen", "12:25", "living_room", "15:30", "kitchen", "15:36", "living_room", "17:00")
    scene.pulse_hob("12:01", "12:24")
    scene.hold(f"sensor.{appliance}_power", "15:30:30", "15:33", "1900")
    assert (shown := scene.recognize("17:00")).is_one("cooking", "12:00", "12:25", late=90), shown


def test_the_hob_is_believed_within_seconds_at_any_hour(scene):
    scene.walk("20:00", "living_room", "23:20", "kitchen", "23:35", "living_room", "24:00")
    scene.hold("sensor.hob_power", "23:20:20", "23:34:30", "1500")
    assert (shown := scene.recognize("24:00")).is_one("cooking", "23:20:20", "23:35", early=20, late=15), shown


def test_the_whole_houses_meter_shows_a_hob_that_has_no_sensor(scene):
    del scene.entities["sensor.hob_power"]
    scene.add("sensor.p1_meter_power", "", "power", "W", "230")
    scene.walk("14:00", "living_room", "16:00", "kitchen", "16:15", "living_room", "17:00")
    without = minutes(scene.recognize("17:00")["cooking"], 14, 17)
    for start in range(16 * 3600 + 30, 16 * 3600 + 870, 60):
        scene.hold("sensor.p1_meter_power", start, start + 35, "2100")
    assert minutes(scene.recognize("17:00")["cooking"], 14, 17) > max(without + 1, 12)


def test_a_microphone_in_use_is_a_call(scene):
    scene.add("binary_sensor.laptop_audio_input_in_use", "Living room", person="person.resident")
    scene.walk("13:00", "living_room", "16:00")
    scene.hold("binary_sensor.laptop_audio_input_in_use", "14:00", "15:10")
    assert scene.recognize("16:00")["phone_call"] == [pytest.approx((14 * 3600, 15 * 3600 + 600), abs=15)]


def test_a_call_counts_only_while_its_owner_is_at_home(scene):
    scene.add("person.partner", "", rest="home")
    scene.add("sensor.pixel_phone_state", "", "enum", rest="idle", person="person.partner")
    scene.walk("12:00", "living_room", "20:00")
    go_out(scene, 14, 18, "person.partner")
    for hour in (13, 16):
        scene.hold("sensor.pixel_phone_state", hour * 3600, hour * 3600 + 600, "offhook")
    assert scene.recognize("20:00")["phone_call"] == [pytest.approx((13 * 3600, 13 * 3600 + 600), abs=15)]


def test_a_washers_plug_alone_is_not_refused(scene):
    scene.entities = {}
    scene.add("sensor.washing_machine_power", "Utility", "power", "W", "0.4")
    scene.hold("sensor.washing_machine_power", "14:00", "15:30", "450")
    assert {*scene.recognize("17:00")} <= {"laundry"}
