"""The GM's corrections to the game."""
