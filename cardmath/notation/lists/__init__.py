"""What a bag or a spinner holds: "5 red, 3 blue", "hit 70%, miss rest", "two dice"."""
