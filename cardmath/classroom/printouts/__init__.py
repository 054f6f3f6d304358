"""What a teacher prints: plans, worksheets with their key, and the map of the course."""
