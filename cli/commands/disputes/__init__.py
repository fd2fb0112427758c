"""Settle a dispute."""
