"""A form with no code in it: a teacher types a school problem, and projects its steps."""
