"""Ask what if."""
