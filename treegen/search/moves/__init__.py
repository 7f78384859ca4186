"""Which words may be played, and in what order they are worth trying."""
