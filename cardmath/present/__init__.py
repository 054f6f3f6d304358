"""How an answer is shown: numbers, HTML, worked steps and plots. Knows no game."""
