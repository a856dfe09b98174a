"""Learns from the labels while recognition runs.

- learner decides when to learn, and tells the coordinator what is to run.
- plan gathers the labels and chooses the days. Its key tells whether there is anything new to learn.
- job replays those days, or reads them from the cache, and fits the adapters.
"""
