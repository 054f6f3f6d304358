"""Random variables by name or from a table, their repeats, and their means and spreads."""
