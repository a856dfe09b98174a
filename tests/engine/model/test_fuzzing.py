"""Damaged files, through the real command. Each gives a result or one message.

The damage is seeded. MEANWHILE_FUZZ=1000 tries that many of each kind.
"""

import json
import os
import random
import re
from functools import reduce
from operator import getitem

import pytest
from tampering import MEMBERS, packed

from meanwhile.engine.model.starter import CUE_INPUTS

ROUNDS = int(os.environ.get("MEANWHILE_FUZZ", "15"))
VALUES = [None, True, -1, 0, 1e-300, 0.5, 2**70, 1e308, float("nan"), float("inf"), "", "room", "choice", [], [[]], {}]
WORDS = [
    *("", " ", ",", ";", '"', "\n", "\t", "\0", "-", "+", ":", "/", ".", "0", "99", "²", "\u0663", "é", "~x", "nan"),
    *("1e999", "1,834", "9" * 500, "0001", "9999", "+99:99", "PM", "CST", "Mai", "31/12/27", "[", "{", "*a", "!!x"),
    *("reviewed", "begin", "entity_id", "sensor.x", "unavailable"),
]
HISTORY = "entity_id,state,last_changed,by_automation\n" + "".join(
    f"{entity_id},{state},{time},false\n"
    for entity_id, states in [
        ("binary_sensor.kitchen_motion", ("off", "on")),
        ("sensor.hob_power", ("1.5", "1800")),
        (CUE_INPUTS[0].key, ("off", "on")),
    ]
    for state, time in zip(states, ("2027-01-13T17:00:00Z", "13.01.2027 17:01:30"), strict=True)
)
SAMPLES = {
    "history.csv": HISTORY,
    "entities.csv": "entity_id,name,area,device_class,unit,role\nsensor.hob_power,Hob,Kitchen,power,W,hob\n",
    "labels.csv": "activity,start,end,happened\nreviewed,2027-01-13,2027-01-14,\n"
    "Nap,1/13/27 5:00 PM,1/13/27 5:01 PM,1\n",
    "options.yaml": "entities: entities.csv\nview: live\nmax_pause:\n  cooking: 5\n"
    "sure_sign: {sensor.hob_power is 1800: x}",
    "casas": "2020-03-01 10:00:00.5 M001 ON Cook begin\n2020-03-01 10:01:00 T001 21.5 1 2\n"
    "2020-03-01 10:02:00 M001 OFF Cook end",
    "kasteren": "[3] 'Fridge'\n01-Mar-2020 10:00:00\t01-Mar-2020 10:00:30\t3\t1\n"
    "01-Mar-2020 11:00:00\t01-Mar-2020 11:00:00\t4",
    "DAY_1": "".join(f"{state}{' 0' * 19} {state} 2\n" for state in "0011"),
    "README": "1\t\tPh1\t\tPhotocell \t\tFridge (left)\n\nID\tACTIVITY\n1\tOther\n2\tGoing Out\n",
}
RECOGNIZE = "recognize --history history.csv --time-zone UTC --until 2027-01-13T17:03Z --out timeline.csv"


@pytest.fixture
def survives(meanwhile, tmp_path, monkeypatch):
    """Runs a command on each version of a file."""
    monkeypatch.chdir(tmp_path)
    for name, text in SAMPLES.items():
        (tmp_path / name).write_text(text)

    def run(command, name, clean, damage, *, accepted="Wrote"):
        for seed in range(-1, ROUNDS):
            (tmp_path / name).write_bytes(clean if seed < 0 else damage(random.Random(seed)))
            try:
                output = meanwhile(*command.split()).stderr
            except Exception as error:
                error.add_note(f"with the seed {seed}")
                raise
            assert accepted in output or (seed >= 0 and "Error: " in output and len(output) < 2000), (seed, output)

    return run


def mistyped(text, rng):
    words = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(words))
        words[place : place + rng.choice([0, 1, 1, 3])] = [rng.choice(rng.choice([WORDS, words]))]
    return "".join(words).encode()


def corrupted(content, rng, places):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        content[rng.choice(places)] = rng.choice([0, 1, 127, 128, 255, rng.randrange(256)])
    return bytes(content)


def with_odd_value(content, rng):
    document, path = json.loads(content), []
    while (
        (part := reduce(getitem, path, document)) and isinstance(part, dict | list) and (not path or rng.random() < 0.9)
    ):
        path.append(rng.choice(list(part) if isinstance(part, dict) else [0, len(part) - 1]))
    reduce(getitem, path[:-1], document)[path[-1]] = rng.choice(VALUES)
    return json.dumps(document)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("history.csv", f"{RECOGNIZE} --view live"),
        ("entities.csv", f"{RECOGNIZE} --view live --entities entities.csv"),
        ("options.yaml", f"{RECOGNIZE} --config options.yaml"),
        ("casas", "import casas casas --out out"),
        ("kasteren", "import kasteren kasteren kasteren --sensor-names kasteren --out out"),
        ("DAY_1", "import aras DAY_1 --out out"),
        ("README", "import aras DAY_1 --out out"),
    ],
)
def test_text_files(survives, name, command):
    survives(command, name, SAMPLES[name].encode(), lambda rng: mistyped(SAMPLES[name], rng))


def test_labels(survives):
    """There are too few days for so many folds, so it stops once the labels are read."""
    command, text = (
        "evaluate --history history.csv --labels labels.csv --time-zone UTC --folds 99",
        SAMPLES["labels.csv"],
    )
    survives(command, "labels.csv", text.encode(), lambda rng: mistyped(text, rng), accepted="99 folds need")


def damaged_zip(rng):
    content = packed({})
    return corrupted(content, rng, [*range(80), *range(content.index(b"PK\1\2", -2000), len(content))])


def damaged_json(rng):
    name = rng.choice(["manifest.json"] * 5 + ["crf.json"])
    return packed({name: with_odd_value(MEMBERS[name], rng)})


def damaged_graph(rng):
    name = rng.choice(sorted(name for name in MEMBERS if name.endswith(".tflite")))
    # Weights are dense, and the tables that describe the graph are mostly zeros.
    tables = [run.start() + n for run in re.finditer(rb"(?s).\0\0\0|.\0.\0", MEMBERS[name]) for n in range(4)]
    return packed({name: corrupted(MEMBERS[name], rng, tables)})


@pytest.mark.parametrize("damage", [damaged_zip, damaged_json, damaged_graph])
def test_models(survives, damage):
    survives(f"{RECOGNIZE} --model model", "model", packed({}), damage)
