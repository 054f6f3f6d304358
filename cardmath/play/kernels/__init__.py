"""What the compiled copies of the games share: random streams, plans, and how they are run."""
