"""What an action would cost and do as written, and which rules it breaks on the way.

Judging and applying both start from the plan, so they cannot disagree about a price.
"""
