"""The running integration: the coordinator and its background jobs."""
