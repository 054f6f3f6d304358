"""Who chooses a move in Cambio: the built-in bots, and what the coach needs to know of it."""
