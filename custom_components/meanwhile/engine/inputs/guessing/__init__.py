"""Guesses roles. `rules.py` judges one entity, and `siblings.py` then compares those of a device."""
