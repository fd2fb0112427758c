"""What a line of a record can say, and how lines are referred to."""
