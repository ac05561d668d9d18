"""Facts that are worked out from the state, and never stored. Nothing here changes the game."""
