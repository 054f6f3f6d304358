"""Facts about events, as equations, sentences or a table, and questions about them."""
