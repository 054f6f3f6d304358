"""Ways to count a draw exactly. Each suits some questions, and knows its work beforehand."""
