"""Fits the adapters. `learn.py`, one folder up, puts these parts together."""
