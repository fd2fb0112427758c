"""Translates text as people type it into canonical text, which the strict reader then reads.

`record.py` runs the pass: `header.py` translates the top, and `line.py` each line below it.
"""
