"""Self-contained HTML pages: no script, and nothing loaded from anywhere."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from meanwhile.engine.core.periods import NO_TIME
from meanwhile.engine.decoding.timeline import Span

from ...io.labels import Labels
from ..metrics import true_pauses
from .lanes import Lanes, Track, tracks_of
from .tables import format_number

_CURVE_POINTS = 50


def render(template: str, **values: Any) -> bytes:
    loader = PackageLoader(__package__)
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"number": format_number, "smoothed": _smoothed}
    return environment.get_template(template).render(values).encode()


def lanes_by_day(
    labels: Labels, max_pauses: Mapping[str, float], timelines: Mapping[str, Sequence[Span]], zone: tzinfo
) -> list[Lanes]:
    """Each reviewed day's lanes, for the activities in `max_pauses`."""
    pauses = true_pauses(labels, max_pauses)
    views = {"truth": {key: Track(labels.stretches.get(key, NO_TIME), paused) for key, paused in pauses.items()}}
    views |= {view: tracks_of(spans, pauses) for view, spans in timelines.items()}
    return [Lanes({key: labels.name_of(key) for key in pauses}, views, day, zone) for day in labels.days]


def _smoothed(losses: Sequence[float]) -> list[float]:
    """A loss curve of at most _CURVE_POINTS points, each the mean of an equal part of the training."""
    return [float(part.mean()) for part in np.array_split(losses, min(_CURVE_POINTS, len(losses)))]
