"""How many moves are tried, and when the search stops."""
