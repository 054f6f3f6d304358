"""The questions that can be asked about a position, by counting and by reading."""
