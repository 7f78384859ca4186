"""Making a card."""
