"""Metrics, cross-validation, and the comparison of two models."""
