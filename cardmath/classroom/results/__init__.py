"""What a class produces: its trials pooled into one estimate, and a report on its work."""
