"""The teacher's page: things to print, the class's board, and the report."""
