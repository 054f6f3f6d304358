"""A self-taught player for each game, made apart from the coach, to measure the coach by."""
