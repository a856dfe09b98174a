"""One step of a network as a TFLite graph with int8 weights and float arithmetic. The only user of `tf.lite`."""

import contextlib
import io
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tensorflow as tf
from ai_edge_quantizer import quantizer, recipe

Shapes = Mapping[str, tuple[int | None, ...]]


def export_step(step: Callable[..., Mapping[str, Any]], shapes: Shapes) -> bytes:
    """`step` takes float tensors of `shapes` by name, and gives tensors by name. None is a size left open."""
    signature = {name: tf.TensorSpec(shape, name=name) for name, shape in shapes.items()}
    module = tf.Module()
    module.step = tf.function(step, autograph=False).get_concrete_function(**signature)
    module.weights = list(module.step.variables)
    with _quiet():
        graph = tf.lite.TFLiteConverter.from_concrete_functions([module.step], module).convert()
        # Optimize.DEFAULT would quantise the arithmetic too, and then runtimes disagree.
        quantising = quantizer.Quantizer(bytearray(graph))
        quantising.load_quantization_recipe(recipe.weight_only_wi8_afp32())
        return bytes(quantising.quantize().quantized_model)


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """The converter's compiled parts log straight to the terminal. Its failures are exceptions, so none is lost."""
    with tempfile.TemporaryFile() as log, contextlib.redirect_stdout(io.StringIO()):
        terminal = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)
