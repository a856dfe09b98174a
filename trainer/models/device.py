"""Chooses Keras's backend and device. Call one of these functions before importing anything that imports Keras."""

import os
from importlib.util import find_spec

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.silence_stderr import silence_stderr


def load_keras(device: str) -> str:
    """`device` is auto, cpu or gpu. Return a description of the device that is used."""
    os.environ["KERAS_BACKEND"] = "tensorflow"  # the converter needs it, whatever the user's keras.json says
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
    if device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = "-1"
    with silence_stderr():
        import tensorflow as tf  # noqa: PLC0415

        tf.get_logger().setLevel("ERROR")
        gpus = [] if device == "cpu" else tf.config.list_physical_devices("GPU")
    if gpus:
        return f"the GPU ({tf.config.experimental.get_device_details(gpus[0]).get('device_name', gpus[0].name)})"
    if device == "gpu":
        raise MeanwhileError("TensorFlow finds no GPU; for an NVIDIA card on Linux, install ha-meanwhile[gpu]")
    return "the CPU"


def load_keras_on_jax() -> None:
    """JAX trains on a GPU if it finds one, but cannot convert. Both networks' processes share the GPU's memory."""
    if not find_spec("jax"):
        raise MeanwhileError("JAX is not installed; for an NVIDIA card on Linux, install jax[cuda13]")
    os.environ.update(KERAS_BACKEND="jax", XLA_PYTHON_CLIENT_PREALLOCATE="false")


def load_keras_on_one_thread() -> None:
    """Use one CPU thread, so that a seed gives the same weights on any number of cores."""
    os.environ.update(TF_NUM_INTRAOP_THREADS="1", TF_NUM_INTEROP_THREADS="1", OMP_NUM_THREADS="1")
    load_keras("cpu")
