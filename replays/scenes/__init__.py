"""The points of a line of play: what lies there, what led there, and what may follow."""
