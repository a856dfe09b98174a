"""From a labels file to what is learned and scored. Times are hours from the start of 14 January, in Berlin."""

from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.learning.labels import Label, Source
from meanwhile.trainer.data.dataset import Dataset, step_log_of
from meanwhile.trainer.data.input_detection import detect_inputs
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.io.label_rows import read_label_rows
from meanwhile.trainer.io.labels import read_labels
from meanwhile.trainer.training.train import Options, activities_of

BERLIN = ZoneInfo("Europe/Berlin")
ZERO = datetime(2027, 1, 14, tzinfo=BERLIN).timestamp()
PLAIN, FULL = "activity,start,end", "activity,start,end,happened,source,covers"
COOKING = "Cooking,2027-01-14 18:00,2027-01-14 19:00"


def at(hour):
    return iso(ZERO + 3600 * hour)


def hours(periods):
    return [((start - ZERO) / 3600, (end - ZERO) / 3600) for start, end in periods]


def row(activity, start, end, rest=""):
    return f"{activity},{at(start)},{at(end)},{rest}"


@pytest.fixture
def history(file):
    """From 13 to 17 January. Home Assistant is down from 20:00 on the 16th until 4:00, but for a phone's battery."""
    states = {hour / 2: ("off", "on")[hour % 2] for hour in range(-48, 190) if not 136 <= hour < 152}
    rows = [f"light.hall,{state},{at(hour)}" for hour, state in (states | {68: "unavailable"}).items()]
    return read_history(file("\n".join(["entity_id,state,last_changed", *rows, f"sensor.battery,80,{at(0)}"])), BERLIN)


@pytest.fixture
def read(file, history):
    return lambda *lines, **options: read_labels(file("\n".join(lines)), BERLIN, history, ["light.hall"], **options)


@pytest.mark.parametrize(
    ("start", "end", "period"),
    [
        ("2027-01-14", "2027-01-16", (0, 72)),
        ("2027-01-14", "2027-01-14", (0, 24)),
        ("14.01.2027", "14 Jan 2027", (0, 24)),
        ("2027-01-14 18:00", "2027-01-14", (18, 24)),
        ("2027-01-14", "2027-01-15 00:00", (0, 24)),
        ("2027-01-14 18:00", "2027-01-14 24:00", (18, 24)),
    ],
)
@pytest.mark.parametrize("activity", ["reviewed", "Away"])
def test_an_end_with_no_clock_includes_its_day(file, activity, start, end, period):
    (label,) = read_label_rows(file(f"{PLAIN}\n{activity},{start},{end}"), BERLIN).labels
    assert hours([label.period]) == [period]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Cooking,2027-01-14 23:30,2027-01-15", "ends as 2027-01-15 begins or as it ends"),
        ("Away,2027-01-15,2027-01-14", "before it starts"),
        ("Cooking,2027-01-14 18:30,2027-02-14 18:42", "lasts 31 days, so a date looks mistyped"),
        ("Cooking,2027-01-14 18:30,2027-01-24 18:42", "lasts 10 days"),
        ("Piano,2027-02-14 18:30,2027-03-14 18:42", "lasts 28 days"),
        ("reviewed,2027-01-14,2027-01-14,,,timeline", "'timeline' cannot be an activity"),
    ],
)
def test_a_doubtful_row_is_refused(read, line, message):
    with pytest.raises(MeanwhileError, match=f"line 3: .*{message}"):
        read(FULL, COOKING, line)


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Away,2027-01-14 18:30,2027-02-14 18:42", "last more than a day, so check their dates: line 3"),
        ("Cooking,2027-01-14 18:30,2027-01-15 19:42", "last more than a day"),
        ("Cooking,2027-01-14 18:30,2027-01-14 18:30", "end as they start: line 3"),
        ("reviewed,2027-01-14,2027-01-15", "includes that whole day: line 3"),
        ("reviewed,2027-01-12 00:00,2027-01-15 00:00", "no state there: 24.0 reviewed hours"),
    ],
)
def test_a_possible_mistake_gets_a_note(read, line, note):
    assert note in " ".join(read(PLAIN, COOKING, line).notes)


def test_a_long_label_from_home_assistant_is_no_typing_error(read):
    review = row("reviewed", 0, 24)
    assert read(FULL, review, row("cooking", 0, 99, "true,calendar")).occurring == ["cooking"]
    assert read(FULL, review, row("cooking", 0, 99), typed=False).occurring == ["cooking"]


def test_a_misspelt_happened_does_not_turn_denials_into_labels(read):
    with pytest.raises(MeanwhileError, match="'happend' meant as 'happened'"):
        read(f"{PLAIN},happend", f"{COOKING},false")


def test_without_reviewed_rows_each_labelled_day_counts(read):
    labels = read(PLAIN, row("Watching TV", 20, 21))
    assert (labels.names, hours(labels.days)) == ({"watching_tv": "Watching TV"}, [(0, 24)])
    assert "each day that has a label counts" in labels.notes[0]


@pytest.mark.parametrize(
    ("others", "days"),
    [
        ([row("sleeping", 23, 31)], [(0, 24)]),
        ([row("sleeping", -1, 7)], [(0, 24)]),
        ([row("sleeping", 23, 31), row("sleeping", 47, 55)], [(0, 24), (24, 48)]),
        ([row("away", 20, 50)], [(0, 24), (24, 48)]),
        ([row("reading", 47, 48)], [(0, 24), (24, 48)]),
    ],
)
def test_one_nights_label_makes_no_day_count_as_reviewed(read, others, days):
    assert hours(read(PLAIN, COOKING, *others).days) == days


def test_a_file_with_happened_has_no_reviewed_day_but_those_that_it_marks(read):
    with pytest.raises(MeanwhileError, match="no day is reviewed"):
        read(f"{PLAIN},happened", COOKING)
    assert read(FULL, COOKING, row("sleeping", 30, 31, "false")).days == []


def test_a_label_outside_the_reviewed_periods_says_only_what_it_says(read):
    labels = read(FULL, row("reviewed", 10, 12), row("cooking", 11, 13), row("cooking", 15, 15.5, "FALSCH"))
    assert hours(labels.stretches["cooking"]) == [(11, 12)]
    assert hours(labels.truth.happened("cooking")) == [(11, 13)]
    assert hours(labels.truth.known("cooking")) == [(10, 13), (15, 15.5)]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["reviewed", "cooking"]),
            st.booleans(),
            st.sampled_from([*Source, "", "my notes"]),
            st.lists(st.sampled_from(["cooking", "watching_tv"])),
        ),
        min_size=1,
    ),
    st.sampled_from([str, str.upper]),
)
def test_an_export_reads_back(file, fields, spelling):
    lines = [row(key, 1, 2, f"{happened},{source},{' '.join(covers)}") for key, happened, source, covers in fields]
    labels = read_label_rows(file(spelling("\n".join([FULL, *lines]))), BERLIN).labels
    assert labels == [
        Label(
            key,
            ZERO + 3600,
            ZERO + 7200,
            happened,
            source if isinstance(source, Source) else Source.FILE,
            label.id,
            tuple(covers) if covers and key == "reviewed" else None,
        )
        for label, (key, happened, source, covers) in zip(labels, fields, strict=True)
    ]


def test_nothing_is_learned_in_a_gap_before_the_history_or_where_a_review_does_not_cover(read, history):
    reviews = row("reviewed", -48, 0, ",,cooking piano"), row("reviewed", 48, 96, ",,cooking")
    labels = read(
        FULL, *reviews, row("cooking", -30, -29), row("cooking", 67, 75), row("piano", -5, -4), row("piano", 50, 51)
    )
    assert hours(labels.days) == [(-24, 0), (48, 72), (72, 96)]
    index = step_log_of(history, detect_inputs(history, {})[0], FeatureSettings(), BERLIN, labels.end).indexed()
    activities = [Activity("cooking", ""), Activity("piano", "")]
    dataset = Dataset(index, labels, activities, Periods(labels.days), outside_reviews=True)
    assert np.allclose(dataset.seconds @ dataset.known / 3600, [64, 25], atol=0.01)
    assert np.allclose(dataset.seconds @ dataset.targets[:, 0] / 3600, [1, 2], atol=0.01)


def test_a_held_out_day_leaks_no_label(read):
    labels = read(FULL, row("reviewed", 0, 48, ",,cooking"), COOKING, row("piano", 30, 31), row("piano", 50, 51))
    assert hours(labels.restricted_to(labels.days[:1]).truth.known("piano")) == [(50, 51)]


def test_an_added_activity_is_trained_once_a_review_covers_it(read):
    for covers, trained in ("cooking", ["cooking"]), ("cooking piano", ["cooking", "piano"]):
        labels = read(FULL, row("reviewed", 0, 24, f",,{covers}"), COOKING, row("piano", 30, 31))
        assert [activity.id for activity in activities_of(labels, Options(BERLIN))] == trained


def test_only_an_activity_that_is_named_is_checked(read):
    labels = read(FULL, row("reviewed", 0, 24), row("reviewed", 24, 48, ",,away"), row("sleeping", 1, 2, "false"))
    assert labels.explicitly_checked == ["away", "sleeping"]
