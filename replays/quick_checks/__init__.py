"""A quick check as a judge sees it, and as a record keeps it."""
