"""Decks of cards, and how the questions about a draw are counted."""
