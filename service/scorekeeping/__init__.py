"""The files that a scorekeeper brings, the games that standings count, and the officials' views."""
