"""Works out from a history which entities are inputs, and how to read each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from meanwhile.engine import limits
from meanwhile.engine.inputs import LEVEL_OF_STATE, NO_INFORMATION, Input, Kind, number_in
from meanwhile.engine.roles import AMBIENT_ROLES, IGNORE, domain_of, guess_area, guess_role

from ..files.entities import Entity
from ..files.history import History

_KIND_OF_DOMAIN = {
    **dict.fromkeys(["binary_sensor", "switch", "input_boolean", "light", "fan"], Kind.SWITCH),
    **dict.fromkeys(["media_player", "cover", "lock", "valve"], Kind.SWITCH),
    **dict.fromkeys(["person", "device_tracker"], Kind.PLACE),
    **dict.fromkeys(["event", "button", "input_button", "scene"], Kind.PULSE),
}
_MOST_CHOICES = 12
_LONGEST_READING = 6 * 3600  # so that the last reading before a gap in the history is not taken as the normal


def survey(history: History, entities: Mapping[str, Entity]) -> tuple[list[Input], list[str]]:
    """The inputs in order of id, and the ids of the entities left out."""
    described = [_described(entities.get(name) or Entity(name, area=guess_area(name))) for name in history.entity_ids]
    limits.check_count("inputs", sum(entity.role != IGNORE for entity in described), limits.INPUTS)
    rows_by_entity = np.split(np.argsort(history.entities, kind="stable"), np.bincount(history.entities).cumsum()[:-1])
    inputs, left_out = [], []
    for entity, rows in sorted(zip(described, rows_by_entity, strict=True), key=lambda pair: pair[0]):
        seconds = np.clip(np.diff(history.times[rows], append=history.end), 1, _LONGEST_READING)
        states = [history.state_texts[state] for state in history.states[rows].tolist()]
        if entity.role == IGNORE or NO_INFORMATION.issuperset(states):
            left_out.append(entity.entity_id)
        else:
            inputs.append(_input(entity, states, seconds))
    return inputs, left_out


def _described(entity: Entity) -> Entity:
    return entity._replace(
        name=entity.name or entity.entity_id.partition(".")[2].replace("_", " ").capitalize(),
        role=entity.role or guess_role(entity.entity_id, entity.name, entity.device_class),
    )


def _input(entity: Entity, states: list[str], seconds: NDArray[np.float64]) -> Input:
    kind = _KIND_OF_DOMAIN.get(domain_of(entity.entity_id))
    source = Input(entity.entity_id, entity.name, entity.area, entity.role, kind or Kind.SWITCH, entity.unit)
    seen = Counter(state for state in states if state not in NO_INFORMATION)
    if kind or seen.keys() <= LEVEL_OF_STATE.keys():
        return source
    numbers = np.array([number_in(state) for state in states], float)
    if (readable := ~np.isnan(numbers)).sum() > seen.total() / 2:
        return _calibrated(source, numbers[readable], seconds[readable])
    if len(seen) > max(_MOST_CHOICES, 0.8 * seen.total()):
        return replace(source, kind=Kind.PULSE)  # such as a timestamp: only that it changed means anything
    common = sorted(seen, key=lambda state: (-seen[state], state))[:_MOST_CHOICES]
    return replace(source, kind=Kind.CHOICE, states=tuple(sorted(common)))


def _calibrated(source: Input, numbers: NDArray[np.float64], seconds: NDArray[np.float64]) -> Input:
    """Every figure scales with the numbers, so the unit makes no difference."""
    low, middle = np.quantile(numbers, [0.25, 0.5], weights=seconds, method="inverted_cdf").tolist()
    if source.role in AMBIENT_ROLES:
        spread = float(np.quantile(np.abs(numbers - middle), 0.98))
        return replace(source, kind=Kind.AMBIENT, normal=middle, span=spread or 1.0)
    in_use = numbers[numbers > low + abs(low) / 2]
    # With nothing but standby seen, a wide span keeps its jitter from looking like use.
    span = float(np.quantile(in_use, 0.9, method="lower")) - low if len(in_use) else 4 * abs(low)
    return replace(source, kind=Kind.LOAD, normal=low, span=span or 1.0)
