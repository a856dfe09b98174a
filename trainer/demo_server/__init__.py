"""A real Home Assistant on loopback, for `demo --serve` and the end-to-end tests."""
