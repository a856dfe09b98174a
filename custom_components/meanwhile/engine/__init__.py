"""From state changes to episodes, with NumPy alone. The engine takes time as an argument, and never reads a clock.

Start at `recognizer`, which takes a reading through `inputs`, `features`, `networks` and `decoding`.
"""
