import csv
import io
import os
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.cells import iso
from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.inputs import Kind
from meanwhile.engine.roles import Entity
from meanwhile.trainer.files.entities import read_entities
from meanwhile.trainer.files.history import read_history
from meanwhile.trainer.files.labels import read_labels
from meanwhile.trainer.files.times import Times
from meanwhile.trainer.survey import survey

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
        (HEADER + "light.hall,on,2026-10-25 02:30", "line 2: .* happens twice"),
        (CLEAN.replace("2027-01-15", "2040-01-15"), "line 4: .* limit of 10 years"),
        (CLEAN.replace("sensor.hob", "Hob"), "line 3: 'Hob' is not an entity id"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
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
def test_times_in_any_usual_spelling(moment, spelling):
    assert Times(UTC).read(moment.strftime(spelling)) == moment.replace(microsecond=0, tzinfo=UTC).timestamp()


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
    ],
)
def test_times_as_other_locales_write_them(text):
    assert iso(Times(BERLIN).read(text)) == "2027-10-03T16:30:00.000Z"


@pytest.mark.parametrize("text", ["2027/10/3", "3.10.2027", "3 Oct 2027"])
def test_a_date_alone_is_its_midnight(text):
    assert iso(Times(BERLIN).read(text)) == "2027-10-02T22:00:00.000Z"


def test_one_date_that_shows_the_order_decides_the_others():
    times = Times(UTC, lambda: ["01.02.2027 10:00:07,25", "01.13.2027 10:00"])
    assert iso(times.read("01.02.2027 10:00:07,25")) == "2027-01-02T10:00:07.250Z"


@pytest.mark.parametrize(
    ("separator", "written", "meant"),
    [
        (";", ["1.834", "0,5", "1.834,25"], [1834, 0.5, 1834.25]),
        (";", ["1\u202f834,25", "1 900", "1,834"], [1834.25, 1900, 1.834]),
        (";", ["1'834.25", "1.834"], [1834.25, 1.834]),
        ("\t", ["1,834", "0.5"], [1834, 0.5]),
        ("\t", ["1,834", "-0,5", "1,5E+03"], [1.834, -0.5, 1500]),
        (",", ["1.834", "12"], [1.834, 12]),
    ],
)
def test_the_other_numbers_show_which_mark_is_the_decimal_one(file, separator, written, meant):
    rows = [f"sensor.hob{separator}{state}{separator}2027-01-13T17:0{n}Z" for n, state in enumerate(written)]
    history = read_history(file(HEADER.replace(",", separator) + "\n".join(rows)), UTC)
    assert [float(state) for _, state, _ in rows_of(history)] == meant


@pytest.mark.parametrize("step", [1, -1])
def test_overlapping_downloads_tell_each_change_once(file, step):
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
        Entity("sensor.hob", "HOB 1", "KITCHEN", "power", "kW"),
        Entity("sensor.air", "AIR", "KITCHEN", "", "°F"),
    ]


def test_a_reviewed_day_that_ends_as_it_starts_is_refused(file):
    history = read_history(file(CLEAN), UTC)
    with pytest.raises(MeanwhileError, match="line 2: the reviewed period is empty"):
        read_labels(file("activity,start,end\nreviewed,2027-01-14,2027-01-14"), UTC, history)


def test_without_reviewed_rows_each_labelled_day_counts(file):
    history = read_history(file(CLEAN), BERLIN)
    labels = read_labels(file("activity,start,end\nWatching TV,2027-01-14 20:00,2027-01-14 21:00"), BERLIN, history)
    assert (labels.names, labels.days_are_assumed) == ({"watching_tv": "Watching TV"}, True)
    assert [tuple(map(iso, day)) for day in labels.days] == [("2027-01-13T23:00:00.000Z", "2027-01-14T23:00:00.000Z")]


def test_a_label_outside_the_reviewed_periods_says_only_what_it_says(file):
    history = read_history(file(CLEAN), BERLIN)
    rows = "reviewed,{0}10:00,{0}12:00,", "cooking,{0}11:00,{0}13:00,", "cooking,{0}15:00,{0}15:30,FALSCH"
    labels = read_labels(file("\n".join(["activity,start,end,happened", *rows]).format("2027-01-14 ")), BERLIN, history)
    assert [some["cooking"].seconds for some in (labels.stretches, labels.affirmed, labels.denied)] == [
        3600,
        3600,
        1800,
    ]


def test_the_survey_finds_how_to_read_each_entity(file):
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
    inputs, left_out = survey(read_history(file(HEADER + "\n".join(rows)), UTC), {})
    assert left_out == ["light.dead", "sensor.phone_battery"]
    assert [one.kind for one in inputs] == [Kind.SWITCH, Kind.PULSE, Kind.PLACE, Kind.AMBIENT, Kind.LOAD, Kind.STATUS]
