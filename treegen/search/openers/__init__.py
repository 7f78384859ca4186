"""Choosing opening words."""
