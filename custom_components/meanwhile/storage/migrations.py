"""The migrations of data that is stored as JSON. The first in each list takes version 1 to version 2.

Never change a released migration. A database's migrations are beside its tables; the model file's are in the engine.
"""

from collections.abc import Callable
from typing import Any

type Migration = Callable[[dict[str, Any]], dict[str, Any]]


def _mark_roles_unconfirmed(entry: dict[str, Any]) -> dict[str, Any]:
    """0.1.0 guessed roles from names alone, and knew no owners, so better ones are offered for its inputs."""
    references = [source["entity_id"] for source in entry["data"].get("inputs", ())]
    return entry | {"data": entry["data"] | {"unconfirmed": references}}


SNAPSHOT: list[Migration] = []
OVERRIDES: list[Migration] = []
# These take and return {"data": ..., "options": ...}. They raise the entry's minor version, not its major version, so
# that an earlier release still loads the entry.
ENTRY: list[Migration] = [_mark_roles_unconfirmed]
