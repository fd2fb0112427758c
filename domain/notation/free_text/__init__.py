"""Moved to `lenient/`."""
