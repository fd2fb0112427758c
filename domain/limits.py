"""Sizes past which input is refused. A real game is about 8 kB and 350 lines."""

FILE_BYTES = 8_000_000
LINE_CHARACTERS = 200_000
SPELT_CHARACTERS = 2_000  # of a line in other than the canonical words, free text apart
LINES_OF_ONE_GAME = 5_000
HEADER_LINES = 1_000
META_KEYS = 100
BRANCHES = 5_000
RULINGS = 200
NAME_CHARACTERS = 100
CARDS_IN_A_LINE = 40
DIGITS = 6
REMEMBERED_STEPS = 50_000  # not a refusal: past it, the least used are forgotten
