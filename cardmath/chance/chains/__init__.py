"""Processes that go step by step from state to state, and how they are solved and played."""
