"""Bots, replays, reports and the workbench's answers are worked out in other processes."""
