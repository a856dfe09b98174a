"""Keywords in English, German, French, Dutch and Spanish, in that order. `products.py` has names of no language.

A star stands for the rest of a compound word. In each table the first match wins, so specific keywords come first.
"""
