"""Keep and host games."""
