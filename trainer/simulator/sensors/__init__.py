"""Simulated sensors: which ones a home has, what they report, and how they fail."""
