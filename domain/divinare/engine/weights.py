"""The weights of the ratings. `python -m tests.benchmarks.fit_divinare` fits them by self-play."""

from typing import Final

# fmt: off
WEIGHTS: Final = [
    # no card kept      one kept            more kept           forcing, and exchanges to come
    1.00, 0.00, 0.00,   0.00, 0.33, 0.37,   0.06, 0.56, 0.18,   0.00,  # plays: none
    1.43, 0.27, 0.00,   0.61, 0.23, 0.73,   0.00, 0.07, 0.53,   0.00,  # one
    1.15, 0.35, 0.00,   1.08, 0.04, 0.55,   0.93, 0.09, 0.57,   0.00,  # more
    1.29, 0.19, 0.00,   0.00, 0.47, 0.44,   0.16, 0.51, 0.12,   0.57,  # gives: none
    1.24, 0.09, 0.00,   0.22, 0.11, 0.76,   0.01, 0.01, 0.06,   0.28,  # one
    0.82, 0.00, 0.00,   0.51, 0.60, 0.11,   0.47, 1.12, 0.18,   0.24,  # more
]
# fmt: on
