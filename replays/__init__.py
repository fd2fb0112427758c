"""Work on recorded games: files, stepping, the audit, branches, what-ifs and reports."""
