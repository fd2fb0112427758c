"""The boards and the deck, as editions give them."""
