"""Rating guesses and reviewing games, by the exact search."""
