"""The page that a player uses on a phone."""
