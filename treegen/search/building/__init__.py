"""Building a whole tree: first words, threads, and stopping early."""
