"""The tournament table: which games count, the ranks in exact fractions, and the cut."""
