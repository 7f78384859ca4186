"""Guess trees: the model, its file, walking, replaying and statistics."""
