"""Creating a kingdom."""
