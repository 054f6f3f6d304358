"""Rank the actions of one decision: by proof, by exact solution, or else by playing them out."""
