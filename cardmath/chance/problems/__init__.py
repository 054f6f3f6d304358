"""School problems: stories in stages, stated facts, bets, and an unknown to solve for."""
