"""Exports a step as a TFLite graph with int8 weights and float arithmetic. No other module uses `tf.lite`."""

from collections.abc import Mapping
from typing import Any

import tensorflow as tf
from ai_edge_quantizer import quantizer, recipe

from meanwhile.engine.core.arrays import Array
from meanwhile.engine.core.silence_stderr import silence_stderr
from meanwhile.engine.tflite.runtime import Runner

from .step import Shapes, Step


def keras_runner(step: Step, shapes: Shapes) -> Runner:
    function = _traced(step, shapes)

    def run(**inputs: Array) -> Mapping[str, Array]:
        outputs = function(**{name: tf.constant(values) for name, values in inputs.items()})
        return {name: values.numpy() for name, values in outputs.items()}

    return run


def export_step(step: Step, shapes: Shapes) -> bytes:
    """`step` takes float tensors of `shapes` by name, and returns tensors by name. None is a size left open."""
    module = tf.Module()
    module.step = _traced(step, shapes)
    module.weights = list(module.step.variables)
    with silence_stderr():
        graph = tf.lite.TFLiteConverter.from_concrete_functions([module.step], module).convert()
        # Optimize.DEFAULT would quantise the arithmetic too, and then runtimes disagree.
        quantising = quantizer.Quantizer(bytearray(graph))
        quantising.load_quantization_recipe(recipe.weight_only_wi8_afp32())
        return bytes(quantising.quantize().quantized_model)


def _traced(step: Step, shapes: Shapes) -> Any:
    signature = {name: tf.TensorSpec(shape, name=name) for name, shape in shapes.items()}
    return tf.function(step, autograph=False).get_concrete_function(**signature)
