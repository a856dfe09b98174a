"""Prunes the journal once a day, and raises a repair if the journal is still too large."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ...config.issues import async_update_journal_issues
from ...storage.journal import SIGNAL_JOURNAL, Journal, day_of
from ...storage.labels import LabelStore
from ...storage.pruning import Excess, prune
from ..clock import now


class DailyPruner:
    def __init__(self, hass: HomeAssistant, journal: Journal, labels: LabelStore) -> None:
        self._hass, self._journal, self._labels = hass, journal, labels
        self._pruned_on_day: int | None = None

    async def async_prune_if_due(self) -> None:
        """After a storage error, which is raised, pruning is still due."""
        if (today := day_of(now())) != self._pruned_on_day:
            async_update_journal_issues(self._hass, await self._hass.async_add_executor_job(self._prune))
            self._pruned_on_day = today
            async_dispatcher_send(self._hass, SIGNAL_JOURNAL)

    def _prune(self) -> Excess | None:
        self._labels.check_files()  # the labels decide which days stay
        return prune(self._journal, self._labels.periods_labelled_by_users(), now())
