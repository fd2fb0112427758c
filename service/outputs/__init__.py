"""What may be written over: the one guard of every output file."""
