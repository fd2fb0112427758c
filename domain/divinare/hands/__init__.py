"""Who can have held which cards."""
