import csv

from hypothesis import example, given
from hypothesis import strategies as st

from meanwhile.engine.core.csv_text import as_csv, unescaped


@given(st.text("=+-@'\t\"a1,", min_size=1, max_size=6))
@example("=1+1")
def test_text_comes_back_whole_and_no_cell_is_a_formula(text):
    ((cell,),) = csv.reader([as_csv([[text]])])
    assert unescaped(cell) == text
    assert cell[0] not in "=+-@\t" or cell.lstrip("+-\t").rstrip("\t").isdigit()


def test_a_negative_number_stays_a_number():
    assert as_csv([["-3.5"]]) == "-3.5\n"
