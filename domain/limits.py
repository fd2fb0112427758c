"""Sizes past which input is refused. A real game is about 8 kB and 350 lines."""

FILE_BYTES = 8_000_000
LINE_CHARACTERS = 200_000
TYPED_LINE_CHARACTERS = 2_000  # of a typed line that is not canonical, not counting free text
LINES_OF_ONE_GAME = 5_000
HEADER_LINES = 1_000
META_KEYS = 100
BRANCHES = 5_000
RULINGS = 200
NAME_CHARACTERS = 100
MOST_PLAYERS = 26  # of a result alone, which needs no rules
SHEET_ROWS = 100_000
SHEET_COLUMNS = 100
UNPACKED_BYTES = 80_000_000  # of a workbook
CARDS_IN_A_LINE = 40
DIGITS = 6
REMEMBERED_STEPS = 50_000  # not a refusal: past it, the least used are forgotten
