"""Backing a store up, and restoring it without reviving a token or a seed."""
