"""The worked steps for each kind of question. Importing one of these loads sympy."""
