"""Makes labels of what the sure signs showed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from homeassistant.exceptions import HomeAssistantError

from ...engine.core.times import DAY
from ...engine.inputs.sure_signs import SignLabeller, SureSign
from ...engine.learning.editing import add_sign_label
from ...engine.learning.labels import Label, Source
from ...storage.database import FAILURES
from ...storage.journal import Journal
from ...storage.labels import LabelStore
from ...storage.rows import Row

_MOST_UNSAVED = 5000


class SignLabels:
    """Labels that cannot be written wait in memory."""

    def __init__(self, store: LabelStore) -> None:
        self._store = store
        self._labellers: dict[str, list[SignLabeller]] = {}
        self._unsaved: list[Label] = []

    def follow(self, signs: Sequence[SureSign], journal: Journal, followed: Mapping[str, float]) -> None:
        """Take up, from the journal, the showings that were under way when it was last written. Blocks."""
        self._labellers = {}
        for sign in signs:
            labeller, until = SignLabeller(sign, needs_start=True), followed.get(sign.entity_id, 0)
            self._labellers.setdefault(sign.entity_id, []).append(labeller)
            with suppress(*FAILURES):
                for row in journal.last_run(sign.entity_id, until - sign.longest - DAY, until, labeller.continues):
                    labeller.read(row.time, row.state)

    def read(self, rows: Iterable[Row], since: Mapping[str, float]) -> None:
        """A showing that ended before `since` was labelled at the time, and a person may have corrected that."""
        self._unsaved += [
            Label(labeller.sign.activity, start, end, True, Source.SURE_SIGN, f"{labeller.sign.activity}-{start:.0f}")
            for row in rows
            for labeller in self._labellers.get(row.reference, ())
            for start, end in labeller.read(row.time, row.state)
            if row.time >= since.get(row.reference, 0)
        ]
        del self._unsaved[:-_MOST_UNSAVED]

    async def async_save(self) -> None:
        if new := self._unsaved:
            period = min(label.start for label in new), max(label.end for label in new)
            with suppress(HomeAssistantError):
                await self._store.async_edit(period, lambda labels: reduce(add_sign_label, new, labels))
                self._unsaved = []
