"""Odds and advice for someone who is holding real cards."""
