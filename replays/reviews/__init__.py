"""One player's costly decisions, with the better lines."""
