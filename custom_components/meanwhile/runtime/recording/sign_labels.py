"""Adds a label each time that a sure sign has matched."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from homeassistant.exceptions import HomeAssistantError

from ...engine.core.times import DAY
from ...engine.inputs.sure_signs import SignLabeller, SureSign
from ...engine.learning.editing import add_sign_label
from ...engine.learning.labels import Label, Source
from ...storage.database import STORAGE_ERRORS
from ...storage.journal import Journal
from ...storage.labels import LabelStore
from ...storage.rows import JournalRow

_MAX_PENDING_LABELS = 5000


class SignLabels:
    """Labels that cannot be written wait in memory."""

    def __init__(self, store: LabelStore) -> None:
        self._store = store
        self._labellers: dict[str, list[SignLabeller]] = {}  # by reference
        self._pending: list[Label] = []

    def resume(self, signs: Sequence[SureSign], journal: Journal, complete_until: Mapping[str, float]) -> None:
        """Switch to these signs, and restore the matches that were under way where the journal stops. Blocks."""
        self._labellers = {}
        for sign in signs:
            labeller, end = SignLabeller(sign, needs_start=True), complete_until.get(sign.key, 0)
            self._labellers.setdefault(sign.key, []).append(labeller)
            with suppress(*STORAGE_ERRORS):
                for row in journal.trailing_rows(sign.key, end - sign.longest - DAY, end, labeller.continues):
                    labeller.read(row.time, row.state)

    def read(self, rows: Iterable[JournalRow], label_from: Mapping[str, float]) -> None:
        """Queue a label for each match that ends in these rows, unless it ends before its entity's `label_from`.

        An earlier match was labelled at the time, and a person may have corrected that label since.
        """
        self._pending += [
            _label(labeller.sign, start, end)
            for row in rows
            for labeller in self._labellers.get(row.reference, ())
            for start, end in labeller.read(row.time, row.state)
            if row.time >= label_from.get(row.reference, 0)
        ]
        del self._pending[:-_MAX_PENDING_LABELS]

    async def async_save(self) -> None:
        if pending := self._pending:
            period = min(label.start for label in pending), max(label.end for label in pending)
            with suppress(HomeAssistantError):
                await self._store.async_edit(
                    period, lambda labels: reduce(add_sign_label, pending, labels), by_user=False
                )
                self._pending = []


def _label(sign: SureSign, start: float, end: float) -> Label:
    """The id depends only on the match, so a match that is read twice gives one label."""
    return Label(sign.activity, start, end, source=Source.SURE_SIGN, id=f"{sign.activity}-{start:.0f}")
