from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.periods import Periods

periods = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=6)


@given(periods, periods)
def test_periods_behave_as_sets_of_seconds(one, other):
    def seconds(pairs):
        return {second for start, end in pairs for second in range(int(start), int(end))}

    assert seconds(Periods(one) & Periods(other)) == seconds(one) & seconds(other)
    assert seconds(Periods(one) - Periods(other)) == seconds(one) - seconds(other)
    assert Periods(one).seconds_between(5, 20) == len(seconds(one) & set(range(5, 20)))
