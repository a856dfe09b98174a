"""Reads and runs TFLite graphs, with LiteRT or with NumPy alone."""
