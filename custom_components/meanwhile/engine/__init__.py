"""From state changes to episodes, with NumPy alone. It takes time as an argument and reads no clock.

One state change passes through `inputs`, `steps`, `features`, `streams`, `live`, `pauses` and `episodes`. Within the
hour it is looked at again, through `trail`, `hindsight`, `evidence`, `crf` and `settler`.
`recognizer` joins them, and `model_file` holds what was learned.
"""
