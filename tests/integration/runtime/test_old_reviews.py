from homeassistant.util.ulid import ulid_at_time

from custom_components.meanwhile.engine.learning.labels import Label, Source
from custom_components.meanwhile.runtime.old_reviews import with_covers


def test_an_old_review_covers_what_it_can_have_shown():
    old_labels = [
        Label("yoga", 0, 10),
        Label("toileting", 20, 30, source=Source.SURE_SIGN),
        Label("reviewed", 100, 200),
        Label("piano", 150, 160),
        Label("knitting", 300, 310),
    ]
    after = with_covers(old_labels, {"cooking": 0, "phone_call": 150, "knitting": 250})
    assert [label.covers for label in after] == [None, None, ("cooking", "phone_call", "piano", "yoga"), None, None]


def test_an_old_review_of_the_future_ends_when_it_was_made():
    old_labels = [
        Label("reviewed", start, 9000, source=Source.CALENDAR, id=ulid_at_time(2000)) for start in (1000, 3000)
    ]
    assert [label.period for label in with_covers(old_labels, {})] == [(1000, 2000)]
