import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.learning.questions import best_questions, uncertain_periods


def asked(probabilities, answered=()):
    """A chance for every five minutes."""
    times = 300.0 * np.arange(len(probabilities))
    found = uncertain_periods(Activity("cooking", "Cooking"), times, np.array(probabilities), Periods(answered))
    return [question.start for question in best_questions(found)]


def test_the_least_sure_moments_are_asked_first_and_only_two_of_an_activity():
    assert asked([0, 0.99, 0, 0.5, 0, 0.7, 0, 0.1, 0]) == [900, 1500]


def test_what_was_answered_is_not_asked_again():
    assert asked([0, 0.5, 0, 0.7, 0], answered=[(310, 320)]) == [900]
    assert asked([]) == []
