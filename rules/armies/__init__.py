"""Armies: their figures and conditions, the Army step, and their upkeep."""
