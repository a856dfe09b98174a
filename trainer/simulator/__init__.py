"""A small simulated household, for the demo and the tests."""
