"""Build the static site, on which Python runs in the student's browser."""
