"""A game in progress, on one board or several, and the help that a player gets in it."""
