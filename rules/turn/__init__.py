"""The kingdom turn, from Upkeep to its end."""
