"""One student's lesson in progress. Start at `activity.py`."""
