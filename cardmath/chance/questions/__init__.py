"""Questions, each of which can be answered exactly, by sampling, in steps and as a picture."""
