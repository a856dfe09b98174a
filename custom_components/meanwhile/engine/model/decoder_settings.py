"""The decoder's parameters that all activities share. Each activity's own thresholds are in `Activity`."""

from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from ..networks.bilstm import WINDOW
from ..networks.crf_features import CrfSettings

# The fewest steps that are kept from before the steps that are being decided.
CONTEXT_STEPS = WINDOW // 2


@dataclass(frozen=True)
class DecoderSettings(DataClassDictMixin):
    # A stretch can stop only on a step, so a step's evidence for stopping is credited this many seconds ahead.
    stop_lookahead_s: float = 10
    # An activity that is not active ends at once if the sync-LSTM's P(under way) is below this.
    under_way_threshold: float = 0.15
    # Otherwise it is paused while the CRF's P(not idle) is at least this. The threshold is low because the CRF has not
    # seen the end of the pause yet, and so is too sure that the episode is over.
    pause_threshold: float = 0.05
    # The CRF runs on so many steps: when a stretch stops, after `first_review_s`, and whenever the pause has doubled.
    review_steps: int = 24
    first_review_s: float = 30
    # The settled view's hysteresis: keep the runs with P(active) over `stretch_edge` whose peak reaches `stretch_peak`.
    stretch_edge: float = 0.4
    stretch_peak: float = 0.9
    crf: CrfSettings = field(default_factory=CrfSettings)

    def __post_init__(self) -> None:
        thresholds = self.under_way_threshold, self.pause_threshold, self.stretch_edge, self.stretch_peak
        durations = 0 <= self.stop_lookahead_s <= 1e4 and 1 <= self.first_review_s <= 1e4
        if not (durations and all(0 < one < 1 for one in thresholds) and 1 <= self.review_steps <= CONTEXT_STEPS):
            raise ValueError("the decoder's settings are out of range")
