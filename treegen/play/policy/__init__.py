"""Working out a guess where the tree has none. The page has a twin of each module."""
