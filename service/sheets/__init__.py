"""Results from spreadsheets. Each table becomes a record with a header and a result."""
