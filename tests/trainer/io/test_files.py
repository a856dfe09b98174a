import csv
import io
import os
import subprocess
import sys
from datetime import UTC, datetime
from itertools import accumulate
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.inputs.gaps import gaps_in
from meanwhile.engine.inputs.input import Kind
from meanwhile.engine.inputs.roles import EntityInfo
from meanwhile.trainer.data.input_detection import detect_inputs
from meanwhile.trainer.io.entities import read_entities
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.labels import read_labels
from meanwhile.trainer.io.times import TimeParser, is_date_only

BERLIN = ZoneInfo("Europe/Berlin")
HEADER = "entity_id,state,last_changed\n"
CLEAN = (
    HEADER
    + "light.hall,on,2027-01-13T17:00:00Z\nsensor.hob,1.5,2027-01-13T17:30:00Z\nlight.hall,off,2027-01-15T08:00:00Z\n"
)
ROWS = CLEAN.splitlines()[1:]


def rows_of(history):
    columns = zip(history.entities, history.states, history.times, strict=True)
    return [(history.entity_ids[entity], history.state_texts[state], time) for entity, state, time in columns]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace("1.5", "1,5"),
        CLEAN.replace(",", "\t").upper(),
        "My history\n\n" + CLEAN.replace("\nsensor", "\n,,\n\nsensor"),
        CLEAN.replace("\nsensor", f"\n{HEADER}sensor"),
        CLEAN.replace("last_changed", "last_changed,temperature,temperature").replace("30:00Z", "30:00Z,20,20"),
        HEADER + "light.hall,on,13.01.2027 18:00\nlight.hall,off,15.01.2027 09:00\nsensor.hob,1.5,13.01.2027 18:30\n",
        HEADER + "light.hall,off,1/15/27 9:00 AM\nsensor.hob,1.5,1/13/27 6:30 PM\nlight.hall,on,1/13/27 6:00 PM\n",
        CLEAN + CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("Verlauf für die Küche\r\n" + CLEAN).encode("cp1252"),
        CLEAN + "\ufeffLast changed,State,Entity ID\n" + "".join(",".join(row.split(",")[::-1]) + "\n" for row in ROWS),
        CLEAN.replace(",on,", ",WAHR,").replace(",off,", ",FAUX,"),
    ],
)
def test_a_history_reads_the_same_however_it_was_saved(file, saved):
    assert rows_of(read_history(file(saved), BERLIN)) == rows_of(read_history(file(CLEAN), BERLIN))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("state", "value"), "line 1: the column 'state' is missing"),
        (CLEAN.replace("2027-01-13T17:30:00Z", "soon"), "line 3: cannot read the time 'soon'"),
        (HEADER + "light.hall,on,01/02/2027 10:00", "line 2: cannot tell the day from the month"),
        (HEADER + "light.hall,on,01 02 2027 10:00", "line 2: cannot tell the day from the month"),
        (HEADER + "light.hall,on,2026-10-25 02:30", "line 2: .* happens twice"),
        (CLEAN.replace("2027-01-15", "2040-01-15"), "line 4: .* limit of 10 years"),
        (CLEAN.replace("sensor.hob", "Hob"), "line 3: 'Hob' is not an entity id"),
        (CLEAN.encode() + b"\x81\x8d", "not text in UTF-8"),
        (CLEAN + "sensor.hob,21. Mai,2027-01-14T10:00Z", "line 5: '21. Mai' looks like a number that a spreadsheet"),
        (CLEAN.replace("2027-01-13T17:30:00Z", "30:02.1"), "line 3: .* format the cells as date and time"),
        (CLEAN.replace("2027-01-13T17:30:00Z", "46400.29"), "line 3: .* format the cells as date and time"),
        (HEADER + 'sensor.hob,"1,834",2027-01-14T10:00Z', "line 2: cannot tell whether the ',' in '1,834'"),
        (CLEAN + "entity_id,last_changed\n", "line 5: the column 'state' is missing"),
        pytest.param(CLEAN + "," * 10**5, "line 5: a line of 65,536 characters", id="endless line"),
        (HEADER, "no rows"),
        ("", "empty"),
    ],
)
def test_a_bad_history_is_refused_with_file_line_and_cause(file, content, message):
    with pytest.raises(MeanwhileError, match=f"file.csv.*{message}"):
        read_history(file(content), BERLIN)


@given(
    st.lists(
        st.tuples(st.from_regex(r"[a-z]{1,3}\.[a-z]{1,3}", fullmatch=True), st.text('ab ;"\n', max_size=5)), min_size=1
    ),
    st.sampled_from(",;\t"),
)
def test_any_history_that_is_written_reads_back(file, cells, separator):
    rows, text = (
        [(name, state.strip(), 1.8e9 + number / 4) for number, (name, state) in enumerate(cells)],
        io.StringIO(),
    )
    csv.writer(text, delimiter=separator).writerows([HEADER.strip().split(","), *((a, b, iso(c)) for a, b, c in rows)])
    assert rows_of(read_history(file(text.getvalue()), UTC)) == rows


@given(st.text('ab.,;"\n\r\0 0123:-/TZ+', max_size=60))
def test_nonsense_gives_a_message_and_never_a_traceback(file, text):
    history = read_history(file(CLEAN), UTC)
    for header, read in (
        (HEADER, lambda path: read_history(path, UTC)),
        ("activity,start,end\n", lambda path: read_labels(path, UTC, history)),
        ("entity_id,name,area,device_class,unit\n", read_entities),
    ):
        with pytest.raises(MeanwhileError, match=r"file\.csv"):
            read(file(f"{header}{text}\n?,?,?"))


@given(
    st.datetimes(datetime(1980, 1, 1), datetime(2060, 1, 1)),  # noqa: DTZ001
    st.sampled_from(["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%Y/%m/%d %H:%M:%S", "%d %b %Y %I:%M:%S %p"]),
)
def test_times_in_any_usual_spelling(time, spelling):
    assert TimeParser(UTC).parse(time.strftime(spelling)) == time.replace(microsecond=0, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "text",
    [
        "3.10.2027 18:30",
        "3. 10. 2027 18:30:00",
        "3.10.2027 18.30.00",
        "03.10.27, 18:30 Uhr",
        "2027. 10. 03. 18:30",
        "3. Okt. 2027 18:30",
        "3 octobre 2027 à 18h30",
        "3 de octubre de 2027, 6:30\u202fp.\xa0m.",
        "Sunday, October 3, 2027 6:30 PM",
        "2027-10-03t16:30:00,000z",
        "3-oct-2027 17:30:00 UTC+1",
        "Sonntag, 3. Oktober 2027 um 18:30",
        "dimanche 3 octobre 2027 18:30",
        "20271003 6:30 PM",
        "03.10.2027 à 18:30",
    ],
)
def test_times_as_other_locales_write_them(text):
    assert not is_date_only(text)
    assert iso(TimeParser(BERLIN).parse(text)) == "2027-10-03T16:30:00.000Z"


@pytest.mark.parametrize("text", ["2027/10/3", "3.10.2027", "03.10.27", "3. 10. 2027", "3 Oct 2027", "20271003"])
def test_a_date_with_no_clock_is_its_midnight(text):
    assert is_date_only(text)
    assert iso(TimeParser(BERLIN).parse(text)) == "2027-10-02T22:00:00.000Z"


@pytest.mark.parametrize(
    "text",
    ["2027-10-31 24:00", "2027-10-31T24:00:00+01:00", "31.10.2027 24:00:00", "31 oct. 2027 24h00", "10/31/27 24:00"],
)
def test_24_00_is_the_end_of_the_day_even_when_the_clocks_change(text):
    assert iso(TimeParser(BERLIN, lambda: [text]).parse(text)) == "2027-10-31T23:00:00.000Z"


@pytest.mark.parametrize("text", ["2027-10-31 24:01", "31.10.2027 24:00:01", "31.10.2027 24:00 PM", "24:00"])
def test_nothing_comes_after_24_00(text):
    with pytest.raises(ValueError, match="cannot read the time"):
        TimeParser(BERLIN).parse(text)


@pytest.mark.parametrize("text", ["3 oct. 2027 18h", "3.10.2027 18 Uhr", "3 Oct 2027 6 p.m."])
def test_a_whole_hour_needs_no_minutes(text):
    assert not is_date_only(text)
    assert iso(TimeParser(BERLIN).parse(text)) == "2027-10-03T16:00:00.000Z"


@pytest.mark.parametrize(
    "text",
    [
        "2027-13-01 10:00",
        "3 Oct 2027 18:30 CST",
        "01.00.27 10:00",
        "2 Mar 2027 18",
        "3 Oct 18:30",
        "yesterday 18:30",
        "1 2 3",
    ],
)
def test_a_doubtful_time_is_not_guessed(text):
    with pytest.raises(ValueError, match="cannot read the time"):
        TimeParser(BERLIN).parse(text)


def test_a_date_is_read_on_a_machine_whose_time_zone_is_unknown():
    code = "import datetime, meanwhile.trainer.io.times as t; print(t.TimeParser(datetime.UTC).parse('15.1.2027 8:00'))"
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"TZ": "Nowhere/Unknown"})
    assert float(output) == 1.8e9


def test_one_date_that_shows_the_order_decides_the_others():
    times = TimeParser(UTC, lambda: ["01.02.2027 10:00:07,25", "01.13.2027 10:00"])
    assert iso(times.parse("01.02.2027 10:00:07,25")) == "2027-01-02T10:00:07.250Z"


@pytest.mark.parametrize(
    ("separator", "written", "meant"),
    [
        (";", ["1.834", "0,5", "1.834,25"], [1834, 0.5, 1834.25]),
        (";", ["1\u202f834,25", "1 900", "1,834"], [1834.25, 1900, 1.834]),
        (";", ["1'834.25", "1.834"], [1834.25, 1.834]),
        ("\t", ["1,834", "0.5"], [1834, 0.5]),
        ("\t", ["1,834", "-0,5", "1,5E+03"], [1.834, -0.5, 1500]),
        (",", ["1.834", "12"], [1.834, 12]),
        (";", ["1.834", "0.045"], [1.834, 0.045]),
        (",", ['"1,834"', '"0,045"'], [1.834, 0.045]),
    ],
)
def test_the_other_numbers_show_which_mark_is_the_decimal_one(file, separator, written, meant):
    rows = [f"sensor.hob{separator}{state}{separator}2027-01-13T17:0{n}Z" for n, state in enumerate(written)]
    history = read_history(file(HEADER.replace(",", separator) + "\n".join(rows)), UTC)
    assert [float(state) for _, state, _ in rows_of(history)] == meant


def test_an_entitys_own_numbers_outrank_those_of_the_file(file):
    rows = "sensor.hob;1.834", "sensor.hob;0.045", "sensor.air;21,5", "sensor.air;1.834"
    text = HEADER.replace(",", ";") + "".join(f"{row};2027-01-13T17:0{n}Z\n" for n, row in enumerate(rows))
    assert [float(state) for _, state, _ in rows_of(read_history(file(text), UTC))] == [1.834, 0.045, 21.5, 1834]
    for undecided in (text + "sensor.oven;1.834;2027-01-13T18:01Z", text.replace("sensor.air", "sensor.hob")):
        with pytest.raises(MeanwhileError, match=r"line [26]: cannot tell whether the '\.' in '1\.834'"):
            read_history(file(undecided), UTC)


@pytest.mark.parametrize("step", [1, -1])
def test_overlapping_downloads_give_each_change_once(file, step):
    changes = [("off", 0), ("on", 1), ("off", 1), ("on", 1), ("off", 2), ("on", 3), ("off", 4)]
    rows = [f"light.hall,{state},2027-01-13T17:0{minute}Z\n" for state, minute in changes]
    history = read_history(file(HEADER + "".join([*rows[1:][::step], HEADER, *rows[:-1][::step]])), UTC)
    assert [(state, time // 60 % 60) for _, state, time in rows_of(history)] == changes


def test_a_download_and_an_export_keep_their_own_columns_when_pasted_together(file):
    download = f"{HEADER.strip()},temperature\nclimate.hall,heat,2027-01-13T17:00Z,20\n"
    export = f"{HEADER.strip()},by_automation\nlight.hall,on,2027-01-13T18:00Z,true\n"
    for pasted in (download + export, export + download):
        assert read_history(file(pasted), UTC).by_automation.tolist() == [False, True]


def test_a_pipe_is_refused_and_not_read_in_part(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(MeanwhileError, match="not a pipe"):
        read_history(tmp_path / "pipe", UTC)


def test_entities_in_capitals_keep_their_units(file):
    text = "ENTITY ID;NAME;AREA;DEVICE CLASS;UNIT\nSENSOR.HOB;HOB\xa0 1;KITCHEN;POWER;KW\nSENSOR.AIR;AIR;Kitchen;;℉"
    assert list(read_entities(file(text)).values()) == [
        EntityInfo("sensor.hob", "HOB 1", "KITCHEN", "power", "kW"),
        EntityInfo("sensor.air", "AIR", "KITCHEN", "", "°F"),
    ]


@pytest.mark.parametrize("unit", ["mW", "MW"])
def test_a_unit_keeps_its_case_where_the_case_matters(file, unit):
    assert read_entities(file(f"entity_id,unit\nsensor.a,{unit}"))["sensor.a"].unit == unit


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "area", "unit"), [("Herd", "Küche", "W"), ("Air", "Hall", "°C"), ("Køkken", "Salle à manger", "µg/m³")]
)
def test_entities_in_each_of_excels_encodings(file, encoding, name, area, unit):
    text = f"entity_id\tname\tarea\tunit\r\nsensor.a\t{name}\t{area}\t{unit}\r\n"
    assert read_entities(file(text.encode(encoding))) == {"sensor.a": EntityInfo("sensor.a", name, area, "", unit)}


@given(st.text(st.characters(categories=["L", "N", "S"]), min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_a_code_page(file, name, encoding):
    assert read_entities(file(f"entity_id,name\nsensor.a,A{name}".encode(encoding)))["sensor.a"].name == f"A{name}"


def test_a_character_that_the_encodings_sample_cuts_in_two(file, monkeypatch):
    monkeypatch.setattr("meanwhile.trainer.io.encoding._SAMPLE_BYTES", len("entity_id,area\nlight.a,K") + 1)
    assert read_entities(file("entity_id,area\nlight.a,Küche"))["light.a"].area == "Küche"


def test_entities_have_an_owner_a_platform_and_a_model(file):
    text = 'entity_id,person,platform,model\nsensor.a,Person.A,Mobile App,"iPhone16,1"'
    expected = EntityInfo("sensor.a", person="person.a", integration="mobile_app", model="iPhone16,1")
    assert read_entities(file(text)) == {"sensor.a": expected}
    with pytest.raises(MeanwhileError, match="line 2: 'Resident A' is not a person's entity id"):
        read_entities(file("entity_id,person\nsensor.a,Resident A"))


def test_entities_need_only_one_column_beside_the_id(file):
    assert read_entities(file("Area;Entity ID\nHall;light.a")) == {"light.a": EntityInfo("light.a", "", "Hall")}


@pytest.mark.parametrize(
    ("header", "message"),
    [
        (HEADER, "beside entity_id, the header needs one of name, area"),
        ("entity_id,name,aera", "'aera' meant as 'area'"),
        ("entity_id,area,unit_of_measurement", "'unit_of_measurement' meant as 'unit'"),
        ("entity_id,area,deviceclass", "'deviceclass' meant as 'device_class'"),
    ],
)
def test_a_misnamed_column_of_the_entities_is_refused(file, header, message):
    with pytest.raises(MeanwhileError, match=message):
        read_entities(file(header))


def download(start, hours, *, first_states=False):
    """A download as the History panel makes it: a number's hourly means, and then all that the recorder kept."""
    means = [f"sensor.hob,{hour / 7},{iso(start + 3600 * hour)}" for hour in range(hours)]
    later = start + 3600 * hours
    kept = [
        f"sensor.hob,1800,{iso(later + 60.5)}",
        f"light.hall,on,{iso(later + 7.25)}",
        f"sensor.hob,0,{iso(later + 3600)}",
    ]
    return HEADER + "\n".join([f"light.hall,off,{iso(start)}"] * first_states + means + kept)


@pytest.mark.parametrize(("hours", "first_states"), [(480, False), (480, True), (5, False)])
def test_the_hourly_means_of_a_download_are_left_out(file, hours, first_states):
    history, kept_from = (
        read_history(file(download(1.8e9, hours, first_states=first_states)), UTC),
        1.8e9 + 3600 * hours + 7.25,
    )
    assert (history.start, history.hourly_means) == (kept_from, (1.8e9, kept_from))
    assert [state for entity, state, _ in rows_of(history) if entity == "sensor.hob"] == ["1800", "0"]


def test_a_quiet_night_with_an_hourly_sensor_is_kept(file):
    history = read_history(file(download(1.8e9, 8, first_states=True)), UTC)
    assert (len(history.times), history.hourly_means) == (12, None)


def test_a_download_of_hourly_means_alone_is_refused(file):
    with pytest.raises(MeanwhileError, match="only hourly means"):
        read_history(file(download(1.8e9, 48).rsplit("\n", 3)[0]), UTC)


@given(
    st.lists(
        st.tuples(
            st.integers(1, 400), st.sampled_from("abc"), st.sampled_from(["on", "off", "unavailable", "unknown"])
        ),
        min_size=1,
    )
)
def test_a_historys_gaps_are_the_engines(file, changes):
    times = accumulate((wait for wait, _, _ in changes), initial=1.8e9)
    rows = (f"light.{name},{state},{iso(time)}\n" for time, (_, name, state) in zip(times, changes, strict=False))
    history, inputs, end = read_history(file(HEADER + "".join(rows)), UTC), ["light.a", "light.b"], 1.81e9
    assert list(history.gaps(inputs, end)) == list(gaps_in(history.readings(inputs, end), history.start, end))


def test_input_detection_finds_each_entitys_kind(file):
    states = {
        "sensor.tv_power": ["12", "12.5", "12", "110", "12"],
        "sensor.bathroom_humidity": ["50", "51", "80"],
        "sensor.washer": ["wash", "spin", "wash"],
        "person.a": ["home", "work"],
        "event.bell": ["unknown", "2027-01-01T00:01:00Z"],
        "cover.blind": ["open", "closed"],
        "sensor.phone_battery": ["90", "80"],
        "light.dead": ["unavailable"],
    }
    rows = [f"{name},{state},2027-01-01T00:0{n}:00Z" for name in states for n, state in enumerate(states[name])]
    inputs, left_out = detect_inputs(read_history(file(HEADER + "\n".join(rows)), UTC), {})
    assert left_out == ["light.dead", "sensor.phone_battery"]
    assert [source.kind for source in inputs] == [
        Kind.SWITCH,
        Kind.PULSE,
        Kind.PLACE,
        Kind.AMBIENT,
        Kind.LOAD,
        Kind.STATUS,
    ]
