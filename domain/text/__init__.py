"""Text as people type it, and values as words."""
