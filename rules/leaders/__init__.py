"""The eight leadership roles."""
