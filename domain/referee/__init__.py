"""Judges a line of play in any game: its faults, the rulings on them, and the result.

`run` plays the lines and checks each, `examination` makes findings of the faults, and
`judgement` gives the results and the verdict. A ruling that rewinds, replaces, inserts or strikes
a line has done so before any of them: see `domain.record.ruling_effect_on_lines`.
"""
