"""HTML pages: the replay viewer, the dispute report and the standings."""
