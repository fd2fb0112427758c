"""Where a game lies: in a file, in the store, or in memory."""
