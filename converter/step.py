"""What a network hands to the converter. It is apart from `export` so that training needs no TensorFlow."""

from collections.abc import Callable, Mapping
from typing import Any

# A graph's function, which takes and returns tensors by name, and its inputs' shapes. None is a size left open.
Step = Callable[..., Mapping[str, Any]]
Shapes = Mapping[str, tuple[int | None, ...]]
