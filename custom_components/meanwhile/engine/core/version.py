"""The one place that holds the release's number."""

VERSION = "0.2.0"
