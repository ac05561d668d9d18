"""Slash commands and buttons. They translate between Discord and the game, and hold no rule and no SQL."""
