"""Works out from a history which entities are inputs."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from meanwhile.engine.core import limits
from meanwhile.engine.inputs.input import NO_INFORMATION, Input
from meanwhile.engine.inputs.input_kind import input_for
from meanwhile.engine.inputs.roles import IGNORE, EntityInfo, describe

from ..io.history import History


def detect_inputs(history: History, entities: Mapping[str, EntityInfo]) -> tuple[list[Input], list[str]]:
    """The inputs in order of entity id, and the ids of the entities that are left out."""
    state_counts = [Counter[str]() for _ in history.entity_ids]
    # Each pair of an entity and a state is packed into one number, so that NumPy can count them.
    pairs, counts = np.unique(history.entities.astype(np.int64) << 32 | history.states, return_counts=True)
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        state_counts[pair >> 32][history.state_texts[pair & 0xFFFFFFFF]] = count
    given = (entities.get(entity_id) or EntityInfo(entity_id) for entity_id in history.entity_ids)
    described = describe(
        entity._replace(role=IGNORE) if NO_INFORMATION.issuperset(states) else entity
        for entity, states in zip(given, state_counts, strict=True)
    )
    limits.check_count("inputs", sum(entity.role != IGNORE for entity in described), limits.INPUTS)
    inputs, left_out = [], []
    for entity, states in sorted(zip(described, state_counts, strict=True), key=lambda pair: pair[0]):
        if entity.role == IGNORE:
            left_out.append(entity.entity_id)
        else:
            inputs.append(input_for(entity, states))
    return inputs, left_out
