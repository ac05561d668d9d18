"""The map, and the land that the kingdom gains, holds and loses."""
