"""Converts public data sets, in their publishers' formats, to the three files that `train` takes."""
