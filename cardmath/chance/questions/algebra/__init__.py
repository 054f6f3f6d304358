"""Arithmetic with random variables: what is linked to what, the exact answer, and a sample."""
