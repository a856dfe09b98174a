"""Home Assistant's Bayesian sensors for a home: one for each activity, on each input, with fitted probabilities."""

import numpy as np

from meanwhile.engine.core.numbers import parse_number
from meanwhile.engine.inputs.input import NO_INFORMATION
from meanwhile.engine.inputs.state_encoding import LEVEL_OF_STATE

_SAMPLE_S = 30


def bayesian_sensors(manifest, history, labels):
    """Their configuration. Each input is one plain observation, the cheapest kind; there is no template."""
    times = np.arange(history.start, history.end, _SAMPLE_S)
    observed = list(filter(None, (_observation(history, source.key, times) for source in manifest.inputs)))
    sensors = []
    for activity in manifest.activities:
        stretches = labels.stretches.get(activity.id)
        active = stretches.contains(times) if stretches else np.zeros(len(times), bool)
        observations = [
            fields | {"prob_given_true": _share(seen[active]), "prob_given_false": _share(seen[~active])}
            for fields, seen in observed
        ]
        name = f"bayesian_{activity.id}"
        sensors.append({"platform": "bayesian", "name": name, "prior": _share(active), "observations": observations})
    return sensors


def _observation(history, entity_id, times):
    """What to look for in an entity, and at which of the times that was so."""
    rows = [row for row in history.readings([entity_id], history.end) if row.state not in NO_INFORMATION]
    if not rows:
        return None
    states = np.array([row.state for row in rows])[(np.searchsorted([row.time for row in rows], times) - 1).clip(0)]
    numbers = [parse_number(state) for state in states]
    if None not in numbers:
        usual = float(np.mean(numbers))
        return {"platform": "numeric_state", "entity_id": entity_id, "above": usual}, np.greater(numbers, usual)
    state = max(sorted({*states.tolist()}), key=lambda state: LEVEL_OF_STATE.get(state, 0.5))
    return {"platform": "state", "entity_id": entity_id, "to_state": state}, states == state


def _share(values):
    return float((values.sum() + 1) / (len(values) + 2))
