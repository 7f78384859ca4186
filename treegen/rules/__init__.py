"""The rules of the game: patterns and their notations, letters, and legal guesses."""
