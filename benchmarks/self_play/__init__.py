"""Teach each game's learnt player by self-play. `__main__.py` has the commands."""
