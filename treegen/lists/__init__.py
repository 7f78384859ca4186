"""Word lists: the bundled ones, and the files that people give."""
