"""What the pages of the service show of a game, as JSON. They hold no rule themselves."""
