"""The samples are made up, in the publishers' formats."""

import re
from datetime import UTC

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.trainer.io.entities import read_entities
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.labels import read_labels


@pytest.fixture
def imported(meanwhile, tmp_path):
    """Runs an import. Returns the history's and the labels' rows, with times cut to their clock, and standard error."""

    def run(kind, files, *arguments):
        for name, text in files.items():
            (tmp_path / name).write_text(text, newline="")
        paths = [tmp_path / argument if argument in files else argument for argument in arguments or files]
        out = tmp_path / "out"
        result = meanwhile("import", kind, *paths, "--time-zone", "UTC", "--out", out)
        if result.exit_code:
            return None, None, result.stderr
        history = read_history(out / "history.csv", UTC)
        assert {*history.entity_ids} <= read_entities(out / "entities.csv").keys()
        tables = ((out / name).read_text().splitlines()[1:] for name in ("history.csv", "labels.csv"))
        rows, labels = (
            [" ".join(cell[11:19] if cell.endswith("Z") else cell for cell in line.split(",")) for line in table]
            for table in tables
        )
        if labels:
            read_labels(out / "labels.csv", UTC, history)
        return rows, labels, result.stderr

    return run


def test_casas_with_overlapping_labels_of_two_residents(imported):
    rows, labels, stderr = imported(
        "casas",
        {
            "data": "2020-03-01\t10:00:00.5\tM001\tON\tR1_Cook begin\n"
            "2020-03-01 10:01:00 D002 OPEN R2_Watch_TV begin\n"
            "2020-03-01 10:02:00 M001 OFFc\n\n"
            "2020-03-01 10:03:00 T001 21.5 R1_Cook end\n"
            "22020-03-01 10:03:30 M001 OFF\n"
            '2020-03-01 10:04:00 M001 OFF R2_Watch_TV="end"\n'
            "2020-03-01 10:05:00 D002 CLOSE Sleep end\n"
        },
    )
    assert labels == ["reviewed 10:00:00 10:05:00", "cook 10:00:00 10:03:00", "watch_tv 10:01:00 10:04:00"]
    assert rows[:3] == [
        "binary_sensor.d002 off 10:00:00",
        "binary_sensor.m001 on 10:00:00",
        "binary_sensor.d002 on 10:01:00",
    ]
    assert "sensor.t001 21.5 10:03:00" in rows
    for report in ("cannot have: data, line 3", "a value: data, line 6", "an end with no begin: data, line 8"):
        assert report in stderr


def test_casas_with_a_resident_and_a_task_on_each_event(imported):
    tasks = ["1 1", "2 2", "1 3 2 3", "1 1", ""]
    files = {
        "P01": "".join(f"2020-03-01 10:0{n}:00 M0{n} ON {task}\n" for n, task in enumerate(tasks)),
        "names": "3 Move the couch\n",
    }
    _, labels, _ = imported("casas", files, "P01", "--activity-names", "names")
    assert sorted(labels[1:]) == [
        "move_the_couch 10:02:00 10:03:00",
        "move_the_couch 10:02:00 10:04:00",
        "task_1 10:00:00 10:02:00",
        "task_1 10:03:00 10:04:00",
        "task_2 10:01:00 10:02:00",
    ]


def test_kasteren(imported, tmp_path):
    files = {
        "sensors": "[ 3] '=Fridge'\nStart time \tEnd time\tID\tVal\n-----\t-----\n"
        "01-Mar-2020 10:00:00\t01-Mar-2020 10:00:30\t3\t1\r\n"
        "01-Mar-2020 10:00:20\t01-Mar-2020 10:00:40\t3\t\r\n"
        "01-Mar-2020 10:09:00\t01-Mar-2020 10:08:00\t3\t\r\n",
        "activities": "01-Mar-2020 10:00:00\t01-Mar-2020 11:00:00\t10\n01-Mar-2020 10:20:00\t01-Mar-2020 10:22:00\t4",
        "names": "10\tgo-to-bed\n",
    }
    rows, labels, stderr = imported("kasteren", files, "sensors", "activities", "--activity-names", "names")
    assert rows == ["binary_sensor.fridge_3 on 10:00:00", "binary_sensor.fridge_3 off 10:00:40"]
    assert labels[1:] == ["go_to_bed 10:00:00 11:00:00", "activity_4 10:20:00 10:22:00"]
    assert "ends before it starts: sensors, line 6" in stderr
    assert "=" not in (tmp_path / "out/entities.csv").read_text()


def test_aras(imported):
    rest = " 0" * 19
    files = {
        "DAY_2.txt": f"0{rest} 1 2\n" * 60 + f"1{rest} 3 2\n" * 59 + "1 0\n" + f"1{rest} 3 3\n" * 60,
        "README": "1\t\tPh1\t\tPhotocell \t\tFridge (left)\n\nID\tACTIVITY\n1\tOther\n2\tGoing Out\n3\tEating\n",
    }
    rows, labels, stderr = imported("aras", files, "DAY_2.txt")
    assert rows[-1] == "binary_sensor.fridge_ph1 on 00:01:00"
    assert labels == [
        "reviewed 00:00:00 00:03:00",
        "going_out 00:00:00 00:02:00",
        "eating 00:01:00 00:03:00",
        "eating 00:02:00 00:03:00",
    ]
    assert "DAY_2.txt, line 120" in stderr


CASAS = [
    ["2020-03-13", "10:00:00.5", "M001", "ON", "Cook begin"],
    ["2020-03-13", "10:01:00", "T001", "21.5", ""],
    ["2020-03-13", "13:02:00", "M001", "OFF", "Cook end"],
]
KASTEREN = [
    ["13-Mar-2020 10:00:00", "13-Mar-2020 13:00:30", "3"],
    ["13-Mar-2020 14:00:00", "13-Mar-2020 14:01:00", "4"],
]
ARAS = [[state, *"0" * 19, "2", "3"] for state in "0011"]


def saved(rows, separator="\t", cell=str, end=""):
    return "".join(separator.join(map(cell, row)) + end + "\n" for row in rows)


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(rows, ",", '"{}"'.format),
        lambda rows: saved(rows, ";", lambda cell: cell.replace(".", ","), ";") + ";;;\n",
        lambda rows: saved(rows, cell=lambda cell: cell.replace(".", ",").lower()),
        lambda rows: saved(rows, cell=lambda cell: f"{int(cell):e}" if cell.isdigit() else cell),
        lambda rows: saved(rows).replace("2020-03-13", "13.03.2020").replace("13-Mar-2020", "13 März 2020"),
        lambda rows: re.sub(r"13:(\d\d:\d\d)", r"1:\1 PM", re.sub("2020-03-13|13-Mar-2020", "3/13/20", saved(rows))),
        lambda rows: "My copy\n" + saved(rows[:1]) + "-----\n" + saved(rows[1:]),
    ],
)
def test_a_data_set_imports_the_same_however_it_was_saved(imported, save):
    for kind, rows, arguments in (("casas", CASAS, ()), ("aras", ARAS, ()), ("kasteren", KASTEREN, ("DAY_1",) * 2)):
        clean = imported(kind, {"DAY_1": saved(rows)}, *arguments)
        assert len(clean[1]) > 1
        assert imported(kind, {"DAY_1": save(rows)}, *arguments)[:2] == clean[:2]


def test_a_data_set_that_was_pasted_twice_has_each_label_once(imported):
    _, labels, stderr = imported("casas", {"data": saved(CASAS) * 2})
    assert (labels[1:], "Could not use" in stderr) == (["cook 10:00:00 13:02:00"], False)


def test_a_date_that_could_be_two_stops_an_import(imported):
    *_, stderr = imported("casas", {"data": saved(CASAS).replace("2020-03-13", "03/04/2020")})
    assert "data, line 1: cannot tell the day from the month" in stderr


def test_a_damaged_first_second_does_not_shift_an_aras_day(imported):
    rows, _, _ = imported("aras", {"DAY_1": "?" + saved(ARAS)})
    assert rows[-1] == "binary_sensor.sensor_1 on 00:00:02"


WORDS = [
    "2020-03-01",
    "01-Mar-2020",
    "31-Feb-2020",
    "10:00:00",
    "10:00:09",
    "M1",
    "ON",
    "=",
    "1",
    "²",
    "end",
    "\n",
    "\n",
]


@given(st.lists(st.sampled_from([*WORDS, "2020-03-01 10:00:05 M1", "0 " * 20]), max_size=25).map(" ".join))
def test_nonsense_is_imported_or_refused_with_a_message(imported, text):
    for kind, arguments in (("casas", ()), ("aras", ()), ("kasteren", ("DAY_1", "DAY_1"))):
        rows, _, stderr = imported(kind, {"DAY_1": text}, *arguments)
        assert stderr.startswith("Wrote" if rows else "Error: the files hold no sensor event")


@pytest.mark.parametrize(
    "line",
    [
        "2020-03-01 10:0{0}:00,front_door,open,{1}",
        "2020-03-01T10:0{0}:00Z;binary_sensor.kitchen_motion;on;{1}",
        "2020-03-01 10:0{0}:00 Kitchen entered {1}",
        "2020-03-01 10:0{0}:00 M001 Kitchen {1} ON",
        "01-Mar-2020 10:0{0}:00\t01-Mar-2020 10:0{0}:30\t3\t1",
    ],
)
def test_another_format_is_not_taken_for_casas(imported, line):
    text = "".join(line.format(minute, name) + "\n" for minute, name in enumerate(["Alice", "Bob", "Alice"]))
    rows, _, stderr = imported("casas", {"data": text})
    assert (rows, "in a file of another format" in stderr) == (None, True)


def test_casas_with_named_sensors_or_a_named_task_on_each_event(imported):
    marked = '2020-03-01,10:00:00,Kitchen,ON,Cook="begin"\n2020-03-01,10:05:00,Kitchen,OFF,Cook="end"\n'
    for text in (marked, "2020-03-01 10:00:00 M001 ON Cook\n2020-03-01 10:05:00 M001 OFF Cook\n"):
        _, labels, stderr = imported("casas", {"data": text})
        assert (labels[1:], "The activities are cook." in stderr) == (["cook 10:00:00 10:05:00"], True)
