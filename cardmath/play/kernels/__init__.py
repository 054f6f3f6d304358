"""What the compiled copies of the games share: random streams, the network, and how they run."""
