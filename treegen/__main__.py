"""`python -m treegen`."""

from treegen.cli import main

main()
