"""Finds the parts of a record in text that was typed freely."""
