"""Read a lesson from its Markdown file. Nothing in the file is ever run. Start at `reading.py`."""
