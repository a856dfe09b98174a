from meanwhile.engine.episodes import State
from meanwhile.engine.periods import Periods
from meanwhile.engine.timeline import Span
from meanwhile.trainer.evaluation import blocks_of
from meanwhile.trainer.figures import NOTHING, figures_of
from meanwhile.trainer.files.labels import Labels
from meanwhile.trainer.learning.held_out import hold_out


def test_figures_on_a_day_worked_out_by_hand():
    truth = {"cooking": Periods([(0, 100), (200, 300)]), "tv": Periods([(50, 400)])}
    shown = [
        ("cooking", State.ACTIVE, 20, 100),
        ("cooking", State.PAUSED, 100, 150),
        ("cooking", State.ACTIVE, 1000, 1020),
        ("tv", State.ACTIVE, 60, 400),
    ]
    spans = [Span(*row, "") for row in shown]
    figures = figures_of(Labels(truth, {}, [(0, 43200)]), spans, {"cooking": 900, "tv": 900})
    cooking = figures.activities["cooking"]
    assert (figures.false_starts_per_day, figures.delay_s) == (2, 15)
    assert (cooking.time.precision, cooking.time.recall, cooking.time.f1) == (80, 40, 53.3)
    assert (cooking.accuracy, cooking.idle_accuracy, cooking.found, cooking.stretches) == (70, 50, 1, 2)
    assert (figures.pauses.f1, figures.concurrency.recall) == (66.7, 26.7)
    assert figures.confusion["cooking"] == {"cooking": 40, "tv": 70, NOTHING: 10}


def test_each_day_is_either_taught_or_held_out():
    days = [(100 * day, 100 * day + 50) for day in range(10)]
    taught, held = hold_out(days)
    assert (list(held), sorted([*taught, *held])) == ([days[2], days[7]], days)
    assert [list(part) for part in hold_out([(0, 100)])] == [[(0, 80)], [(80, 100)]]
    assert blocks_of(days, 3) == [days[:4], days[4:7], days[7:]]
