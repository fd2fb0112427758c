"""What the Python API needs of files and the store."""
