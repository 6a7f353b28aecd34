"""The loop that measures until the verdict is settled or the budget is spent."""
