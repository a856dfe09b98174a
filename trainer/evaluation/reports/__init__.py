"""Formats results for the terminal and as HTML pages."""
