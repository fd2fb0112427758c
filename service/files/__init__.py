"""Records, editions and output on disk."""
