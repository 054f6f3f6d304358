"""The cards, actions, events and options of the game. `../game.py` plays them, move by move."""
