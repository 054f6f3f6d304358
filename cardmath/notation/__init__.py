"""The one grammar for what a teacher types: numbers, bags, stages, facts and events."""
