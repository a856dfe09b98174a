"""The config entry: resolving it to a model, and changing its inputs and models."""
