"""What only the GM does: describing the world, and correcting the game."""
