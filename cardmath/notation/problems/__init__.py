"""Each kind of problem: how its fields are read, said back, and made into a question."""
