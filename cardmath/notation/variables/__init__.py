"""A random variable that is given by its table or by its name, and questions about it."""
