"""Validates a new review, and fills in what the user did not state."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..engine.learning.labels import Label
from .clock import now


def review_until_now(review: Label, shown: Iterable[str]) -> Label:
    """Cut the review off at the present. If it names no activities, it covers the `shown` activities.

    A review that begins in the future, or ends after today, is refused.
    """
    tomorrow = dt_util.start_of_local_day(dt_util.now().date() + timedelta(days=1)).timestamp()
    if review.start >= now() or review.end > tomorrow:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="future_review")
    return replace(review, end=min(review.end, now()), covers=(*shown,) if review.covers is None else review.covers)
