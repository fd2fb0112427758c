"""The cards and the board, as editions give them."""
