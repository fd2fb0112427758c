"""Translates Spyrium's lines, as people type them, into the canonical ones."""
