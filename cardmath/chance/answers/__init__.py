"""What a question gives back: exact distributions, and estimates from a sample."""
