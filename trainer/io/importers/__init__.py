"""Public data sets, as their publishers wrote them, to the three files that `train` takes."""
