"""The one search, which puts moves, objective and effort together."""
