"""Playing by a tree, on it and off it."""
