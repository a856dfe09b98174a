"""From a trained Keras network to a model file: export, quantise, check that nothing was lost."""
