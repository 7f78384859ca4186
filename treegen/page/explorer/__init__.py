"""The explorer: a diagram that zooms, as one HTML file."""
