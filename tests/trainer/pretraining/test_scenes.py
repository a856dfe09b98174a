import pytest

views = pytest.mark.parametrize("view", ["live", "settled"])


def dinner(scene):
    scene.walk("17:00", "living_room", "18:00", "kitchen", "18:31", "living_room", "20:00")
    scene.pulse_hob("18:00:30", "18:30")


def evening(scene):
    dinner(scene)
    scene.hold("media_player.tv", "18:40", "19:58", "playing")


@views
def test_an_induction_hob_that_pulses_is_one_stretch_of_cooking(scene, view):
    dinner(scene)
    assert (shown := scene.recognize("20:00", view=view)).is_one("cooking", "18:00", "18:31"), shown


def test_a_pulsing_hob_is_enough_with_no_other_sensor_in_the_kitchen(scene):
    del scene.entities["binary_sensor.kitchen_motion"], scene.entities["light.kitchen"]
    scene.walk("17:00", "living_room", "18:00")
    scene.pulse_hob("18:00:30", "18:30")
    scene.walk("18:31", "living_room", "20:00")
    assert (shown := scene.recognize("20:00")).is_one("cooking", "18:00", "18:31"), shown


def test_cooking_ends_though_the_plug_is_stuck_at_900_watts(scene):
    scene.walk("17:00", "living_room", "18:00", "kitchen", "18:20", "living_room", "23:00", "bedroom", "30:00")
    scene.set("sensor.hob_power", "900", "18:00:30")
    assert (shown := scene.recognize("30:00")).is_one("cooking", "18:00", "18:20", lingering=900), shown


@pytest.mark.parametrize("described", [True, False])
@pytest.mark.parametrize(("unit", "scale"), [("W", 1), ("kW", 0.001)])
def test_standby_is_not_watching_in_any_unit(scene, unit, scale, described):
    del scene.entities["media_player.tv"]
    scene.add("sensor.tv_plug_power", "Living room", "power", unit, rest=12 * scale)
    scene.walk("16:00", "living_room", "22:00")
    for minute in range(16 * 60, 22 * 60, 5):
        watts = 95 if 20 * 60 <= minute < 21 * 60 + 30 else 12
        scene.set("sensor.tv_plug_power", round(watts * (1 + (minute % 7 - 3) / 30) * scale, 5), minute * 60)
    assert (shown := scene.recognize("22:00", described=described)).is_one("watching_tv", "20:00", "21:30"), shown


@pytest.mark.parametrize("sensors", ["radars", "tracker"])
def test_presence_that_flips_between_rooms_makes_no_stream_of_events(scene, sensors):
    scene.add("sensor.watch", "", rest="Living room")
    scene.add("binary_sensor.kitchen_presence", "Kitchen", "occupancy")
    scene.hold("media_player.tv", "19:00", "21:00", "playing")
    scene.walk("19:00", "living_room", "19:30" if sensors == "radars" else "21:00")
    for time in range(19 * 3600 + 1820, 20 * 3600, 14):
        if sensors == "tracker":
            scene.hold("sensor.watch", time, time + 6, "Kitchen")
        else:
            scene.hold("binary_sensor.kitchen_presence", time, time + 6)
            scene.hold("binary_sensor.living_room_presence", time + 6, time + 14)
    if sensors == "radars":
        scene.be_in("living_room", "20:00:20", "21:00")
    shown = scene.recognize("21:00")
    assert shown.is_one("watching_tv", "19:00", "21:00"), shown
    assert sum(start > 19 * 3600 + 1800 for stretches in shown.values() for start, _ in stretches) <= 2, shown


def tv_with_soundbar(scene, view):
    scene.add("media_player.soundbar", "Living room", "speaker", rest="idle")
    scene.walk("19:00", "living_room", "21:30")
    scene.hold("media_player.tv", "19:30", "21:00", "playing")
    scene.hold("media_player.soundbar", "19:30:05", "21:00:05", "playing")
    return scene.recognize("21:30", view=view)


@views
def test_a_soundbar_that_plays_the_tvs_sound_adds_no_activity(scene, view):
    shown = tv_with_soundbar(scene, view)
    assert [activity for activity, stretches in shown.items() if stretches[-1][0] >= 19 * 3600] == ["watching_tv"]
    assert shown.is_one("watching_tv", "19:30", "21:00"), shown


@views
def test_only_watching_tv_is_shown_once_somebody_sits_down(scene, view):
    shown = tv_with_soundbar(scene, view)
    assert [activity for activity, stretches in shown.items() if stretches[-1][1] > 19 * 3600] == ["watching_tv"]


@pytest.mark.parametrize("rest", ["off", "unavailable"])
def test_inputs_that_never_change_have_no_effect(scene, rest):
    evening(scene)
    before = scene.recognize("20:00")
    for number in range(8):
        scene.add(f"binary_sensor.cupboard_{number}", "Kitchen", "door", rest=rest)
    scene.add("binary_sensor.window", "Living room", "window", rest=rest)
    assert scene.recognize("20:00") == before
    scene.add("binary_sensor.attic_motion", "Attic", "motion", rest=rest)
    after = scene.recognize("20:00")
    for activity in ("cooking", "watching_tv"):
        assert [*sum(after[activity], ())] == pytest.approx([*sum(before[activity], ())], abs=30)


def test_what_an_automation_switches_on_is_no_evidence(scene):
    evening(scene)
    before = scene.recognize("22:00")
    scene.set("light.kitchen", "on", "18:01:30", by_automation=True)
    scene.set("sensor.hob_power", "1800", "20:30", by_automation=True)
    assert scene.recognize("22:00") == before


def test_a_light_that_is_left_on_does_not_keep_cooking_on(scene):
    dinner(scene)
    scene.set("light.kitchen", "on", "18:01")
    assert (shown := scene.recognize("20:00")).is_one("cooking", "18:00", "18:31"), shown


def test_a_call_that_is_reported_late_and_never_ends_times_out(scene):
    scene.add("sensor.pixel_phone_state", "", "enum", rest="idle")
    scene.walk("14:00", "living_room", "22:30", "bedroom", "31:00")
    scene.set("sensor.pixel_phone_state", "offhook", "15:00:40")
    (call,) = scene.recognize("31:00")["phone_call"]
    assert (call[0], call[1] < 19 * 3600) == (pytest.approx(15 * 3600 + 40, abs=5), True)
    sure = "--sure-sign", "sensor.pixel_phone_state is offhook=phone_call"
    (call,) = scene.recognize("31:00", *sure)["phone_call"]
    assert call == pytest.approx((15 * 3600 + 40, 18 * 3600 + 40), abs=120)


def test_what_cannot_be_sensed_is_named_and_never_shown(scene):
    evening(scene)
    assert "phone_call" not in scene.recognize("20:00")
    assert "cannot sense" in scene.result.stderr
    assert "phone_call" in scene.result.stderr


@views
def test_humidity_tells_a_shower_from_a_visit_to_the_toilet(scene, view):
    scene.walk("18:00", "living_room", "19:00", "bathroom", "19:02", "living_room", "21:00", "bathroom", "21:12")
    scene.walk("21:12", "bedroom", "21:20", "living_room", "22:30")
    for minute, humidity in enumerate([53, 58, 67, 75, 81, 85, 88, 89, 90, 90, 88, 85, 81, 78], 1):
        scene.set("sensor.bathroom_humidity", humidity, 21 * 3600 + 60 * minute)
    for step, humidity in enumerate(range(75, 52, -3)):
        scene.set("sensor.bathroom_humidity", humidity, 21 * 3600 + 1000 + 400 * step)
    shown = scene.recognize("22:30", view=view)
    assert shown.is_one("showering", "21:00", "21:12", late=240), shown
    assert shown["toileting"][0] == pytest.approx((19 * 3600, 19 * 3600 + 120), abs=90)


def night_and_day_out(scene, view):
    scene.walk("20:00", "living_room", "22:50", "bathroom", "22:55", "bedroom", "31:00", "bathroom", "31:03")
    scene.walk("31:03", "kitchen", "31:10", "living_room", "31:45", "hallway", "31:46")
    scene.hold("binary_sensor.front_door", "31:45:50", "31:46")
    scene.hold("person.resident", "31:48", "41:29:30", "not_home")
    scene.hold("binary_sensor.front_door", "41:30", "41:30:10")
    scene.walk("41:30:10", "living_room", "43:00")
    shown = scene.recognize("43:00", view=view)
    shown["away"] = [stretch for stretch in shown["away"] if stretch[1] > 20 * 3600 + 600]
    return shown


@views
def test_a_night_is_sleep_and_a_day_out_is_away(scene, view):
    shown = night_and_day_out(scene, view)
    assert shown.is_one("sleeping", "22:55", "31:00", late=600), shown
    assert shown.is_one("away", "31:46", "41:30", late=180), shown


def test_a_computer_in_use_is_work_and_one_on_standby_is_not(scene):
    scene.add("sensor.computer_power", "Office", "power", "W", rest="2.5")
    scene.add("binary_sensor.office_presence", "Office", "occupancy")
    scene.walk("12:30", "living_room", "13:00", "office", "15:00", "living_room", "17:00")
    scene.hold("sensor.computer_power", "13:00:20", "14:59:40", "64")
    assert (shown := scene.recognize("17:00")).is_one("working", "13:00", "15:00"), shown


@views
def test_a_sure_sign_gives_an_activity_that_no_model_knows(scene, view):
    scene.add("binary_sensor.lid", "Living room")
    evening(scene)
    scene.hold("binary_sensor.lid", "17:10", "17:40")
    shown = scene.recognize("20:00", "--sure-sign", "binary_sensor.lid is ON=Playing piano", view=view)
    assert shown["playing_piano"] == [(17 * 3600 + 600, 17 * 3600 + 2400)]
    assert shown.is_one("cooking", "18:00", "18:31")


def test_the_live_view_does_not_depend_on_later_rows(scene):
    evening(scene)
    before = scene.recognize("19:00")
    scene.set("sensor.hob_power", "60000", "19:30")
    assert scene.recognize("19:00") == before
