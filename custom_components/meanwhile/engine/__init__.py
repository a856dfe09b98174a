"""From state changes to episodes, with NumPy alone. It takes time as an argument and reads no clock.

One state change passes through `inputs`, `steps`, `features`, `network` and `episodes`, in that order.
`recognizer` joins them, and `model_file` holds what was learned.
"""
