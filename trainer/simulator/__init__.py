"""Simulated households: the starter learns from them, and the demo shows one.

In order: `world` (what homes are like) and its `checks`, `plan` (rooms), `routine` (what people do), `happenings` (what
that does to rooms and things), `kit` (which sensors there are), `switches` and `devices` (what those report), `faults`
and `household`.
"""
