"""The boards as HTML, for pages, live tables and notebooks."""
