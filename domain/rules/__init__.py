"""What a game must provide, and what its rules give back."""
