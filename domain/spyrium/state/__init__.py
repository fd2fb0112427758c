"""The state of a game, in three parts that are kept apart.

`table` and `player` hold the game itself, `unknowns` what the record leaves open of it, and
`reliance` the edition values that it rests on.
"""
