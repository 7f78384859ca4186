"""What a plan costs, and the least that a position could cost."""
