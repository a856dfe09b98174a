from rich.console import Console

from meanwhile.engine.core.periods import Periods
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.decoding.timeline import Span
from meanwhile.engine.learning.labels import Label, Source
from meanwhile.trainer.evaluation.comparison import Comparison
from meanwhile.trainer.evaluation.cross_validation import blocks_of
from meanwhile.trainer.evaluation.metrics import NOTHING, metrics_of
from meanwhile.trainer.evaluation.reports.tables import comparison_table, summary_table
from meanwhile.trainer.io.labels import Labels
from meanwhile.trainer.training.held_out import hold_out

DAYS = [(0, 86400)]
PAUSES = {"cooking": 0, "piano": 0}


def test_metrics_on_a_day_worked_out_by_hand():
    truth = {"cooking": Periods([(0, 100), (200, 300)]), "tv": Periods([(50, 400)])}
    rows = [
        ("cooking", ActivityState.ACTIVE, 20, 100),
        ("cooking", ActivityState.PAUSED, 100, 150),
        ("cooking", ActivityState.ACTIVE, 1000, 1020),
        ("tv", ActivityState.ACTIVE, 60, 400),
    ]
    spans = [Span(*row, "") for row in rows]
    metrics = metrics_of(Labels.complete(truth, [(0, 43200)]), spans, {"cooking": 900, "tv": 900})
    cooking = metrics.activities["cooking"]
    assert (metrics.false_starts_per_day, metrics.delay_s) == (2, 15)
    assert (cooking.time.precision, cooking.time.recall, cooking.time.f1) == (80, 40, 53.3)
    assert (cooking.accuracy, cooking.idle_accuracy, cooking.found, cooking.stretches) == (70, 50, 1, 2)
    assert (metrics.pauses.f1, metrics.concurrency.recall) == (66.7, 26.7)
    assert metrics.confusion["cooking"] == {"cooking": 40, "tv": 70, NOTHING: 10}


def test_each_day_is_either_trained_on_or_held_out():
    days = [(100 * day, 100 * day + 50) for day in range(10)]
    training, held = hold_out(days)
    assert (list(held), sorted([*training, *held])) == ([days[2], days[7]], days)
    assert [list(part) for part in hold_out([(0, 100)])] == [[(0, 80)], [(80, 100)]]
    assert blocks_of(days, 3) == [days[:4], days[4:7], days[7:]]


def shown(**periods):
    return [Span(key, ActivityState.ACTIVE, *period, "") for key, spans in periods.items() for period in spans]


def printed(table):
    console = Console(width=200)
    with console.capture() as capture:
        console.print(table)
    return " ".join(capture.get().split())


def test_nothing_is_scored_in_a_gap_or_where_no_review_covers_the_activity():
    rows = [Label("reviewed", 0, 1000), Label("reviewed", 1000, 86400, covers=("cooking",))]
    rows += [Label("cooking", 2000, 4000), Label("piano", 0, 100), Label("piano", 8000, 9000)]
    labels = Labels(rows, {"cooking": "", "piano": ""}, DAYS, gaps=Periods([(3000, 46200)]))
    metrics = metrics_of(
        labels, shown(cooking=[(2000, 3000), (5000, 6000), (50000, 50001)], piano=[(0, 100), (60000, 70000)]), PAUSES
    )
    assert [(activity.time.f1, activity.false_starts) for activity in metrics.activities.values()] == [
        (100, 1),
        (100, 0),
    ]
    assert metrics.false_starts_per_day == 2


def test_accepted_guesses_are_shown_beside_the_scores():
    for source, column in (Source.GUESS, True), (Source.PANEL, False):
        rows = [Label("reviewed", *DAYS[0]), Label("cooking", 0, 100), Label("cooking", 200, 500, source=source)]
        metrics = metrics_of(Labels(rows, {"cooking": ""}, DAYS), shown(cooking=[(0, 100)]), PAUSES)
        for text in map(printed, (summary_table({"live": metrics}), comparison_table(metrics, metrics, str, 1))):
            assert ("Accepted guesses" in text, " 75%" in text) == (column, column)


def test_false_starts_weigh_in_the_verdict():
    labels = Labels.complete({"cooking": Periods([(0, 10000)])}, DAYS)
    clean = metrics_of(labels, shown(cooking=[(0, 9600)]), PAUSES)
    blinks = [(20000 + 100 * n, 20001 + 100 * n) for n in range(5)]
    for spans in shown(cooking=[(0, 10000), *blinks]), shown(cooking=[(0, 10000)], piano=blinks[:1]):
        noisy = metrics_of(labels, spans, PAUSES)
        assert noisy.f1 > clean.f1
        assert [Comparison(DAYS, *pair).new_is_better for pair in ((noisy, clean), (clean, noisy))] == [True, False]
