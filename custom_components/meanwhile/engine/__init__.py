"""From state changes to episodes, with NumPy alone. It takes time as an argument and reads no clock.

One state change passes through `inputs`, `steps`, `features`, `streams`, `live`, `leaning`, `pauses` and `episodes`.
Within the hour it is looked at again, through `trail`, `hindsight`, `evidence`, `crf` and `settler`.
`recognizer` joins them, and `model_file` holds what was learned.

An entity becomes an input through `words`, `roles` and `survey`. `cues`, `senses` and `starter` fit the starter to it.
"""
