"""The game itself: patterns, legality and word lists. Standard library only."""
