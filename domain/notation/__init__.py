"""The record as text: a reader for files as people save them, and the canonical writer."""
