"""The rules that a step can break, by subject. `legality` calls them; the price is in `price`."""
