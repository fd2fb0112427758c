"""What a card costs or a cashed worker brings, and whether that is what changed hands.

Read in this order:

- `amount_due`: the rulebook's sum. Every verdict on a price comes from here.
- `check_payment`: is this what was paid? Right, wrong, or cannot tell.
- `possible_sums`: that sum for each value of what is unknown. A complete record has one.
- `missing_facts`: where the answer is "cannot tell", what would settle it.
"""
