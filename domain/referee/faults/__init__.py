"""Broken rules: where they are, whose they are, and what was ruled on them."""
