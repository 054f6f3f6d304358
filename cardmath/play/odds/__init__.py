"""What the odds of every game share."""
