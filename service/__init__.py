"""The event store, and the hosting of games in it."""
