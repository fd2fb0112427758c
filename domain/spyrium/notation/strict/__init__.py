"""Reads Spyrium's canonical lines."""
