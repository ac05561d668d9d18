"""The kingdom's history, turn by turn."""
