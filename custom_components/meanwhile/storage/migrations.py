"""The migrations of what is stored as JSON. The first of a list takes version 1 to 2; a released one never changes.

The databases' are beside their tables, and the model file's are in the engine.
"""

from collections.abc import Callable
from typing import Any

type Migration = Callable[[dict[str, Any]], dict[str, Any]]

SNAPSHOT: list[Migration] = []
OVERRIDES: list[Migration] = []
# These get the entry's `data` and `options` under those keys. Its minor version counts them, so that an earlier
# release still loads the entry.
ENTRY: list[Migration] = []
