"""The migrations of data that is stored as JSON. The first in each list takes version 1 to version 2.

Never change a released migration. A database's migrations are beside its tables; the model file's are in the engine.
"""

from collections.abc import Callable
from typing import Any

type Migration = Callable[[dict[str, Any]], dict[str, Any]]

SNAPSHOT: list[Migration] = []
OVERRIDES: list[Migration] = []
# These take and return {"data": ..., "options": ...}. They raise the entry's minor version, not its major version, so
# that an earlier release still loads the entry.
ENTRY: list[Migration] = []
