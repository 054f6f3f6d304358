"""Who chooses a move in 5 Alive: the built-in bots, and what the coach needs to know of it."""
