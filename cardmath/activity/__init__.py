"""A table, a calculator or a lesson in progress, with no screen. Start at `base.py`."""
